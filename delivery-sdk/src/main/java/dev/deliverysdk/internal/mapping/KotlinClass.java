package dev.deliverysdk.internal.mapping;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.deliverysdk.internal.mapping.Property.WhenEmpty;
import java.lang.annotation.Annotation;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What Java's reflection cannot tell of a Kotlin class: its primary constructor, the names of the
 * parameters, and which are nullable or have defaults. The compiler records that as a protocol
 * buffer in {@code @kotlin.Metadata}. It is read here, so that users need no kotlin-reflect.
 */
final class KotlinClass {
  // Field numbers and flags from Kotlin's metadata.proto and jvm_metadata.proto.
  private static final int CLASS_CONSTRUCTOR = 8;
  private static final int CLASS_PROPERTY = 10;
  private static final int CONSTRUCTOR_PARAMETER = 2;
  private static final int CONSTRUCTOR_SIGNATURE = 100;
  private static final int SIGNATURE_DESCRIPTOR = 2;
  private static final int FLAGS = 1;
  private static final int NAME = 2;
  private static final int TYPE = 3;
  private static final int TYPE_NULLABLE = 3;
  private static final int IS_SECONDARY = 1 << 4;
  private static final int HAS_DEFAULT = 1 << 1;

  private final Class<?> type;
  private final String descriptor;
  private final List<String> parameters = new ArrayList<>();
  private final Map<String, WhenEmpty> whenEmpty = new HashMap<>();

  private KotlinClass(Class<?> type, String[] data, String[] texts) {
    this.type = type;
    // Each character is a byte. A marker and a table for the names of types come first.
    ByteBuffer bytes = ByteBuffer.wrap(String.join("", data).getBytes(ISO_8859_1)).position(1);
    Message.delimited(bytes);
    Message declaration = Message.read(bytes);
    Message primary =
        declaration.all(CLASS_CONSTRUCTOR).stream()
            .filter(constructor -> (constructor.number(FLAGS) & IS_SECONDARY) == 0)
            .findFirst()
            .orElseThrow(() -> refusal("has no primary constructor. Declare one."));
    this.descriptor = texts[primary.all(CONSTRUCTOR_SIGNATURE).get(0).number(SIGNATURE_DESCRIPTOR)];
    for (Message property : declaration.all(CLASS_PROPERTY)) {
      whenEmpty.put(texts[property.number(NAME)], nullness(property));
    }
    for (Message parameter : primary.all(CONSTRUCTOR_PARAMETER)) {
      String name = texts[parameter.number(NAME)];
      boolean hasDefault = (parameter.number(FLAGS) & HAS_DEFAULT) != 0;
      parameters.add(name);
      whenEmpty.put(name, hasDefault ? WhenEmpty.DEFAULT : nullness(parameter));
    }
  }

  /** Returns null if the class was not written in Kotlin. */
  static @Nullable KotlinClass of(Class<?> type) {
    for (Annotation annotation : type.getDeclaredAnnotations()) {
      if (annotation.annotationType().getName().equals("kotlin.Metadata")) {
        return new KotlinClass(type, strings(annotation, "d1"), strings(annotation, "d2"));
      }
    }
    return null;
  }

  List<String> parameters() {
    return parameters;
  }

  WhenEmpty whenEmpty(String property) {
    return whenEmpty.getOrDefault(property, WhenEmpty.UNSPECIFIED);
  }

  boolean hasDefaults() {
    return whenEmpty.containsValue(WhenEmpty.DEFAULT);
  }

  Constructor<?> constructor() {
    Constructor<?> primary = constructor(descriptor);
    if (primary.getParameterCount() != parameters.size()) {
      throw refusal("takes a value class. Declare the type that the value class wraps.");
    }
    return primary;
  }

  Constructor<?> constructorWithDefaults() {
    String masks = "I".repeat((parameters.size() + Integer.SIZE - 1) / Integer.SIZE);
    return constructor(
        descriptor.replace(")", masks + "Lkotlin/jvm/internal/DefaultConstructorMarker;)"));
  }

  private Constructor<?> constructor(String wanted) {
    return Stream.of(type.getDeclaredConstructors())
        .filter(
            constructor ->
                MethodType.methodType(void.class, constructor.getParameterTypes())
                    .toMethodDescriptorString()
                    .equals(wanted))
        .findFirst()
        .orElseThrow(
            () -> refusal("lacks its primary constructor. Keep shrinkers from changing it."));
  }

  private IllegalArgumentException refusal(String problem) {
    return new IllegalArgumentException(type.getName() + " " + problem);
  }

  private static WhenEmpty nullness(Message value) {
    boolean nullable = value.all(TYPE).stream().anyMatch(type -> type.number(TYPE_NULLABLE) != 0);
    return nullable ? WhenEmpty.NULL : WhenEmpty.NOT_NULL;
  }

  private static String[] strings(Annotation metadata, String name) {
    try {
      return (String[]) metadata.annotationType().getMethod(name).invoke(metadata);
    } catch (ReflectiveOperationException e) {
      throw new IllegalArgumentException("Cannot read kotlin.Metadata." + name, e);
    }
  }

  /** A protocol buffer's fields by number. Kotlin's classes hold only integers and messages. */
  private record Message(Map<Integer, Integer> numbers, Map<Integer, List<ByteBuffer>> messages) {
    static Message read(ByteBuffer bytes) {
      Message message = new Message(new HashMap<>(), new HashMap<>());
      while (bytes.hasRemaining()) {
        int tag = varint(bytes);
        if ((tag & 7) == 0) {
          message.numbers.put(tag >>> 3, varint(bytes));
        } else {
          message
              .messages
              .computeIfAbsent(tag >>> 3, any -> new ArrayList<>())
              .add(delimited(bytes));
        }
      }
      return message;
    }

    int number(int field) {
      return numbers.getOrDefault(field, 0);
    }

    List<Message> all(int field) {
      return messages.getOrDefault(field, List.of()).stream()
          .map(each -> read(each.slice()))
          .toList();
    }

    static ByteBuffer delimited(ByteBuffer bytes) {
      int length = varint(bytes);
      ByteBuffer part = bytes.slice(bytes.position(), length);
      bytes.position(bytes.position() + length);
      return part;
    }

    private static int varint(ByteBuffer bytes) {
      long value = 0;
      for (int shift = 0; ; shift += 7) {
        byte next = bytes.get();
        value |= (next & 0x7fL) << shift;
        if (next >= 0) {
          return (int) value;
        }
      }
    }
  }
}
