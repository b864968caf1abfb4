package dev.deliverysdk.richtext;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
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

  /**
   * The most characters that are parsed at once. HTML's rules for mending bad markup take time that
   * grows with the square of its length, so a bound on each piece keeps the whole linear.
   */
  private static final int MAX_PIECE = 200_000;

  /** Finds tags well enough to count those that are open. The group is the slash of an end tag. */
  private static final Pattern TAG = Pattern.compile("(?i)<(?:(/)|(?!br\\b|hr\\b|img\\b)[a-z])");

  private static final Pattern ENTITY_IN_SCHEME = Pattern.compile("[^&:/?#]*+&");

  private Markup() {}

  static List<Node> parse(String html) {
    List<Node> nodes = new ArrayList<>();
    int start = 0;
    while (start < html.length()) {
      int end = endOfPiece(html, start);
      // The parser's decoding undoes this escape, and so stops short of the source's own entities.
      String piece = html.substring(start, end).replace("&", "&amp;");
      nodes.addAll(
          Parser.htmlParser()
              .setMaxDepth(MAX_DEPTH)
              .parseFragmentInput(piece, new Element("body"), ""));
      start = end;
    }
    return nodes;
  }

  /** Ends a piece between top-level blocks, or else before a tag of a block that is too long. */
  private static int endOfPiece(String html, int start) {
    if (html.length() - start <= MAX_PIECE) {
      return html.length();
    }
    int lastBlock = start;
    int depth = 0;
    Matcher tag = TAG.matcher(html).region(start, start + MAX_PIECE);
    while (tag.find()) {
      boolean opens = tag.start(1) < 0;
      if (opens && depth == 0) {
        lastBlock = tag.start();
      }
      depth = opens ? depth + 1 : Math.max(0, depth - 1);
    }
    int end = lastBlock > start ? lastBlock : html.indexOf('<', start + MAX_PIECE);
    return end < 0 ? html.length() : end;
  }

  /** Keeps an unchanged URL's spelling, unless a browser might decode another scheme from it. */
  static void setUrl(Element element, String name, String url) {
    if (!attribute(element, name).equals(url)
        || ENTITY_IN_SCHEME.matcher(element.attr(name)).lookingAt()) {
      element.attr(name, Html.escape(url));
    }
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
