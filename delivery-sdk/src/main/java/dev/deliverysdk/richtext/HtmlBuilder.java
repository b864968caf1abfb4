package dev.deliverysdk.richtext;

import org.jsoup.nodes.Attribute;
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

  /**
   * Prints a start tag, after those of its wrappers.
   *
   * @param urlAttribute the attribute whose URL the caller has found safe, if there is one
   */
  void start(HtmlTag tag, @Nullable String urlAttribute) {
    HtmlTag wrapper = tag.wrapper();
    if (wrapper != null) {
      start(wrapper, null);
    }
    html.append('<').append(tag.name());
    if (tag.element().attributesSize() > 0) {
      for (Attribute attribute : tag.element().attributes()) {
        String name = attribute.getKey();
        if (name.equals(urlAttribute) || SafeHtml.allowsAttribute(name)) {
          html.append(' ').append(name).append("=\"");
          text(attribute.getValue().replace("\"", "&quot;"));
          html.append('"');
        }
      }
    }
    html.append('>');
  }

  /** Prints an end tag, if the element has one, and then those of its wrappers. */
  void end(HtmlTag tag) {
    for (HtmlTag next = tag; next != null; next = next.wrapper()) {
      if (!next.element().tag().isEmpty()) {
        html.append("</").append(next.name()).append('>');
      }
    }
  }

  @Override
  public String toString() {
    return html.toString();
  }
}
