package dev.deliverysdk.richtext;

/** White space as a browser reads it. */
final class Whitespace {
  private Whitespace() {}

  /** Makes each run one space. By hand, as a regular expression took longer than parsing. */
  static String collapse(String text) {
    char[] chars = text.toCharArray();
    int length = 0;
    char previous = 0;
    for (char raw : chars) {
      // Each condition starts with what is rare, so that the processor can predict it.
      char c = raw < ' ' && "\n\t\r\f".indexOf(raw) >= 0 ? ' ' : raw;
      if (!(c == previous && c == ' ')) {
        chars[length++] = c;
      }
      previous = c;
    }
    return new String(chars, 0, length);
  }
}
