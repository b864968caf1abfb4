package dev.deliverysdk.richtext;

import org.jsoup.nodes.Attribute;
import org.jsoup.nodes.Element;
import org.jspecify.annotations.Nullable;

/** Prints HTML in the spelling of its source, without the attributes that are unsafe. */
final class HtmlBuilder {
  private final StringBuilder html;

  HtmlBuilder(int capacity) {
    this.html = new StringBuilder(capacity);
  }

  /** Adds what a hook returned, for which null means nothing. */
  void trusted(@Nullable String markup) {
    html.append(markup == null ? "" : markup);
  }

  void text(String spelling) {
    html.append(spelling.replace("<", "&lt;"));
  }

  void startTag(Element element) {
    startTag(element, "", "");
  }

  /** Prints a tag with the one attribute that may hold a URL, which the caller has found safe. */
  void startTag(Element element, String urlAttribute, String url) {
    html.append('<').append(element.normalName());
    if (element.attributesSize() > 0) {
      for (Attribute attribute : element.attributes()) {
        String name = attribute.getKey();
        if (name.equals(urlAttribute)) {
          attribute(name, spell(url, element, name));
        } else if (Safety.allowsAttribute(name)) {
          attribute(name, attribute.getValue());
        }
      }
    }
    if (!url.isEmpty() && !element.hasAttr(urlAttribute)) {
      attribute(urlAttribute, Html.escape(url));
    }
    html.append('>');
  }

  void endTag(Element element) {
    html.append("</").append(element.normalName()).append('>');
  }

  @Override
  public String toString() {
    return html.toString();
  }

  private void attribute(String name, String spelling) {
    html.append(' ').append(name).append("=\"");
    text(spelling.replace("\"", "&quot;"));
    html.append('"');
  }

  /** Keeps an unchanged URL's spelling, unless a browser might decode another scheme from it. */
  private static String spell(String url, Element element, String attribute) {
    String spelling = element.attr(attribute);
    boolean unchanged = Markup.attribute(element, attribute).equals(url);
    return unchanged && !hasEntityInScheme(spelling) ? spelling : Html.escape(url);
  }

  private static boolean hasEntityInScheme(String url) {
    for (int i = 0; i < url.length(); i++) {
      char c = url.charAt(i);
      if (c == '&' || c == ':' || c == '/' || c == '?' || c == '#') {
        return c == '&';
      }
    }
    return false;
  }
}
