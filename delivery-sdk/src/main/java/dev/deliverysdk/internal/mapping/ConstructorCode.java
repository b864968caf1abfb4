package dev.deliverysdk.internal.mapping;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds a constructor's assignments in its class file, laid out as in chapter 4 of the JVMS. */
final class ConstructorCode {
  /**
   * The bytecode of {@code this.a = b}, also with calls such as {@code b.trim()} or {@code
   * List.copyOf(b)}: load this, load a variable, make any calls, and store in a field.
   */
  private static final Pattern ASSIGNMENT =
      Pattern.compile(
          "\\x2a(?:[\\x15-\\x19](?<slot>.)|(?<load>[\\x1a-\\x2d]))(?<calls>(?:[\\xb6\\xb8\\xc0]..)*)\\xb5(?<field>..)",
          Pattern.DOTALL);

  private final DataInputStream file;
  private final String[] texts;

  /** The constants that are two indexes of other constants, such as a name and a type. */
  private final int[] pairs;

  private ConstructorCode(DataInputStream file) throws IOException {
    this.file = file;
    file.skipNBytes(8);
    this.texts = new String[file.readUnsignedShort()];
    this.pairs = new int[texts.length];
    for (int i = 1; i < texts.length; i++) {
      switch (file.readByte()) {
        case 1 -> texts[i] = file.readUTF();
        case 5, 6 -> {
          // A long or a double counts as two constants.
          file.skipNBytes(8);
          i++;
        }
        case 7, 8, 16, 19, 20 -> file.skipNBytes(2);
        case 15 -> file.skipNBytes(3);
        default -> pairs[i] = file.readInt();
      }
    }
  }

  /** By a variable's slot, the fields that get it as it is, or else those that are made from it. */
  static Map<Integer, Set<String>> fieldsBySlot(Constructor<?> constructor) {
    Class<?> type = constructor.getDeclaringClass();
    String path = "/" + type.getName().replace('.', '/') + ".class";
    MethodType signature = MethodType.methodType(void.class, constructor.getParameterTypes());
    try (InputStream file = type.getResourceAsStream(path)) {
      return file == null
          ? Map.of()
          : new ConstructorCode(new DataInputStream(file))
              .assignmentsIn("<init>" + signature.toMethodDescriptorString());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Map<Integer, Set<String>> assignmentsIn(String method) throws IOException {
    // The class's flags, name, superclass and interfaces come first, and then its fields.
    file.skipNBytes(6);
    file.skipNBytes(2L * file.readUnsignedShort());
    readMembers();
    Matcher found = ASSIGNMENT.matcher(readMembers().getOrDefault(method, ""));
    Map<Integer, Set<String>> stored = new HashMap<>();
    Map<Integer, Set<String>> derived = new HashMap<>();
    while (found.find()) {
      String load = found.group("load");
      int slot = load == null ? found.group("slot").charAt(0) : (load.charAt(0) - 0x1a) % 4;
      int field = (found.group("field").charAt(0) << 8) | found.group("field").charAt(1);
      int nameAndType = pairs[field] & 0xffff;
      (found.group("calls").isEmpty() ? stored : derived)
          .computeIfAbsent(slot, any -> new HashSet<>())
          .add(texts[pairs[nameAndType] >>> 16]);
    }
    derived.forEach(stored::putIfAbsent);
    return stored;
  }

  /** Reads the fields or the methods, and gives their code by their name and descriptor. */
  private Map<String, String> readMembers() throws IOException {
    Map<String, String> code = new HashMap<>();
    for (int members = file.readUnsignedShort(); members > 0; members--) {
      file.skipNBytes(2);
      String member = texts[file.readUnsignedShort()] + texts[file.readUnsignedShort()];
      for (int attributes = file.readUnsignedShort(); attributes > 0; attributes--) {
        String attribute = texts[file.readUnsignedShort()];
        byte[] bytes = file.readNBytes(file.readInt());
        if (attribute.equals("Code")) {
          code.put(member, new String(bytes, 8, ByteBuffer.wrap(bytes).getInt(4), ISO_8859_1));
        }
      }
    }
    return code;
  }
}
