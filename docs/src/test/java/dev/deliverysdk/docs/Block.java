package dev.deliverysdk.docs;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A fenced block of Java in a Markdown page.
 *
 * @param line the page's line on which the code starts
 */
record Block(String page, int line, String code) {
  private static final Pattern FENCED =
      Pattern.compile("(?ms)^[ \\t]*```java\\b[^\\n]*\\n(.*?)(?:^[ \\t]*```|\\z)");

  static List<Block> in(String page, String markdown) {
    List<Block> blocks = new ArrayList<>();
    for (Matcher fenced = FENCED.matcher(markdown); fenced.find(); ) {
      int line = (int) markdown.substring(0, fenced.start(1)).lines().count() + 1;
      blocks.add(new Block(page, line, fenced.group(1)));
    }
    return blocks;
  }
}
