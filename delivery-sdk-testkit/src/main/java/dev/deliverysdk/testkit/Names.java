package dev.deliverysdk.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Locale;
import java.util.UUID;
import java.util.regex.Pattern;

/** IDs, codenames and display names for content that brings none. */
final class Names {
  private static final Pattern CODENAME = Pattern.compile("[a-z_][a-z0-9_]*");

  private Names() {}

  /** The same GUID on every run. Its version digit keeps it apart from a component's. */
  static String id(String seed) {
    return UUID.nameUUIDFromBytes(seed.getBytes(UTF_8)).toString();
  }

  /** A GUID whose third group starts with 01, which is what marks a component. */
  static String componentId(String seed) {
    return new StringBuilder(id(seed)).replace(14, 16, "01").toString();
  }

  static boolean isComponentId(String id) {
    return id.startsWith("-01", 13);
  }

  /** "post_date" gives "Post date". */
  static String displayName(String codename) {
    String words = codename.replace('_', ' ').strip();
    return words.isEmpty() ? codename : Character.toUpperCase(words.charAt(0)) + words.substring(1);
  }

  /** "2 piers.jpg" gives "n2_piers_jpg". */
  static String codename(String name) {
    return name.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]", "_").replaceFirst("^(?=\\d)", "n");
  }

  static String requireCodename(String codename) {
    if (!CODENAME.matcher(codename).matches()) {
      throw new IllegalArgumentException(
          "\""
              + codename
              + "\" is not a codename: use a-z, 0-9 and _, and don't start with a digit");
    }
    return codename;
  }
}
