package dev.deliverysdk.richtext;

import java.util.Set;

/** What may reach a page. Names are in lower case, as the parser gives them. */
final class SafeHtml {
  /** The API's tags, and the harmless ones that it may come to use. */
  private static final Set<String> TAGS =
      words(
          """
          a abbr address article aside b bdi bdo blockquote br caption cite code col colgroup dd del
          details dfn div dl dt em figcaption figure footer h1 h2 h3 h4 h5 h6 header hr i img ins kbd
          li mark ol p pre q rp rt ruby s samp section small span strong sub summary sup table tbody
          td tfoot th thead time tr u ul var wbr""");

  /** Tags that hold code, or markup that is read by other rules, and not words. */
  private static final Set<String> OPAQUE_TAGS =
      words("iframe math noembed noframes noscript script style svg template title");

  private static final Set<String> ATTRIBUTES =
      words(
          """
          align alt class colspan datetime decoding dir download headers height hreflang id lang
          loading open rel reversed role rowspan scope span start target title type value width""");

  /** Schemes are refused by name, because editors rightly link to any app's own. */
  private static final Set<String> SCRIPT_SCHEMES =
      words("blob data filesystem jar javascript livescript mhtml mocha vbscript view-source");

  private SafeHtml() {}

  static boolean allowsTag(String tag) {
    return TAGS.contains(tag);
  }

  static boolean allowsContentOf(String tag) {
    return !OPAQUE_TAGS.contains(tag);
  }

  /** Whether an attribute is harmless whatever its value, which none that holds a URL is. */
  static boolean allowsAttribute(String name) {
    boolean custom = name.startsWith("data-") || name.startsWith("aria-");
    return custom ? isPlainName(name) : ATTRIBUTES.contains(name);
  }

  /** Reads the scheme as leniently as any browser, which skips spaces and control characters. */
  static boolean allowsUrl(String url) {
    StringBuilder scheme = new StringBuilder();
    for (int i = 0, colon = url.indexOf(':'); i < colon; i++) {
      char c = url.charAt(i);
      if (c > ' ') {
        scheme.append(Character.toLowerCase(c));
      }
    }
    return !SCRIPT_SCHEMES.contains(scheme.toString());
  }

  private static boolean isPlainName(String name) {
    for (int i = 0; i < name.length(); i++) {
      char c = name.charAt(i);
      if (!Character.isLetterOrDigit(c) && c != '-' && c != '_') {
        return false;
      }
    }
    return true;
  }

  private static Set<String> words(String words) {
    return Set.of(words.split("\\s+"));
  }
}
