package dev.deliverysdk.richtext;

import java.util.List;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.parser.Parser;

/**
 * Parses HTML so that text and attribute values keep their <em>spelling</em>: entities are left as
 * they were written. They can then be printed unchanged, and are decoded only where they are read.
 */
final class Markup {
  /** Deeper elements follow their parent instead, so code that recurses over a tree is safe. */
  private static final int MAX_DEPTH = 128;

  private Markup() {}

  static List<Node> parse(String html) {
    // The parser's decoding undoes this escape, and so stops short of the source's own entities.
    return Parser.htmlParser()
        .setMaxDepth(MAX_DEPTH)
        .parseFragmentInput(html.replace("&", "&amp;"), new Element("body"), "");
  }

  static String text(String spelling) {
    return decode(spelling, false);
  }

  /** The decoded value, which is empty if the attribute is absent. */
  static String attribute(Element element, String name) {
    return decode(element.attr(name), true);
  }

  /** jsoup sets up a parser for each value, which the usual entity in a URL is not worth. */
  private static String decode(String spelling, boolean inAttribute) {
    for (int at = spelling.indexOf('&'); at >= 0; at = spelling.indexOf('&', at + 1)) {
      if (!spelling.startsWith("&amp;", at)) {
        return Parser.unescapeEntities(spelling, inAttribute);
      }
    }
    return spelling.replace("&amp;", "&");
  }
}
