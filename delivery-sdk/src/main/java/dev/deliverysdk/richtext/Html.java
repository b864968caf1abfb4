package dev.deliverysdk.richtext;

/** Escaping for hooks that return HTML. Pass all that an editor wrote through one of these. */
public final class Html {
  private static final String HARMLESS_URL = "about:invalid";

  private Html() {}

  /** Escapes text, for use between tags or in a quoted attribute that is no URL or script. */
  public static String escape(String text) {
    return text.replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&quot;")
        .replace("'", "&#39;");
  }

  /**
   * Escapes a URL for a quoted {@code href} or {@code src}. One that could run a script, such as
   * {@code javascript:} or {@code data:}, becomes {@code about:invalid}.
   */
  public static String url(String url) {
    return SafeHtml.allowsUrl(url) ? escape(url) : HARMLESS_URL;
  }
}
