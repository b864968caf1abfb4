package dev.deliverysdk.internal.mapping;

import dev.deliverysdk.content.Codename;
import java.lang.reflect.AnnotatedElement;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** Finds the codename that a Java name stands for. */
final class Codenames {
  private static final Pattern WORD_BREAK =
      Pattern.compile("(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])");

  private Codenames() {}

  static String of(AnnotatedElement element, String javaName) {
    Codename codename = element.getAnnotation(Codename.class);
    return codename != null ? codename.value() : snakeCase(javaName);
  }

  static String snakeCase(String javaName) {
    return WORD_BREAK.matcher(javaName).replaceAll("_").toLowerCase(Locale.ROOT);
  }

  /** An enum's constants by codename. */
  static Map<String, Object> ofConstants(Class<?> enumType) {
    Map<String, Object> constants = new HashMap<>();
    for (Object constant : enumType.getEnumConstants()) {
      String name = ((Enum<?>) constant).name();
      try {
        constants.put(of(enumType.getField(name), name), constant);
      } catch (NoSuchFieldException e) {
        throw new AssertionError("Every enum constant is a public field", e);
      }
    }
    return constants;
  }
}
