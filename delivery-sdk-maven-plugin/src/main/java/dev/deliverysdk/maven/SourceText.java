package dev.deliverysdk.maven;

import static java.util.stream.Collectors.joining;

import com.palantir.javapoet.CodeBlock;
import java.util.Locale;
import java.util.regex.Pattern;

/** Puts an editor's text in source code, as ASCII, which means the same in any source encoding. */
final class SourceText {
  private static final Pattern SPACES = Pattern.compile("[\\p{Cc}\\p{Cs}\\p{Z}]+");

  /** These could end a comment, or start a tag, an entity or a Unicode escape. */
  private static final Pattern SPECIAL_IN_JAVADOC = Pattern.compile("[*\\\\@{}<>&]");

  private SourceText() {}

  /** A display name with its codename, for Javadoc. */
  static String label(String name, String codename) {
    return (javadoc(name) + " (<code>" + javadoc(codename) + "</code>)").strip();
  }

  static String literal(String text) {
    return ascii(CodeBlock.of("$S", text).toString());
  }

  private static String javadoc(String text) {
    String line = SPACES.matcher(text).replaceAll(" ").strip();
    return ascii(
        SPECIAL_IN_JAVADOC
            .matcher(line)
            .replaceAll(found -> "&#" + found.group().codePointAt(0) + ";"));
  }

  private static String ascii(String text) {
    return text.chars()
        .mapToObj(c -> c > '~' ? String.format(Locale.ROOT, "\\u%04x", c) : Character.toString(c))
        .collect(joining());
  }
}
