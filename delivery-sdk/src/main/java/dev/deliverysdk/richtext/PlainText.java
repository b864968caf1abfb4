package dev.deliverysdk.richtext;

import dev.deliverysdk.richtext.RichTextNode.AssetLink;
import dev.deliverysdk.richtext.RichTextNode.BrokenLink;
import dev.deliverysdk.richtext.RichTextNode.ItemLink;
import dev.deliverysdk.richtext.RichTextNode.Other;
import dev.deliverysdk.richtext.RichTextNode.Styled;
import dev.deliverysdk.richtext.RichTextNode.TableCell;
import dev.deliverysdk.richtext.RichTextNode.Text;
import dev.deliverysdk.richtext.RichTextNode.WebLink;
import java.util.List;

/** Writes the words of a tree. Between two words stands only the widest gap that parts them. */
final class PlainText {
  private static final char NO_BREAK_SPACE = 0xA0;

  private final StringBuilder words = new StringBuilder();
  private Gap pending = Gap.NONE;

  /** From narrow to wide. */
  private enum Gap {
    NONE(""),
    SPACE(" "),
    CELL("\t"),
    LINE("\n");

    final String text;

    Gap(String text) {
      this.text = text;
    }
  }

  private PlainText() {}

  static String of(List<RichTextNode> nodes) {
    PlainText text = new PlainText();
    nodes.forEach(node -> text.write(node, Gap.LINE));
    return text.words.toString();
  }

  private void write(RichTextNode node, Gap aroundBlocks) {
    if (node instanceof Text text) {
      write(Whitespace.collapse(text.text().replace(NO_BREAK_SPACE, ' ')));
      return;
    }
    boolean cell = node instanceof TableCell;
    Gap gap = cell ? Gap.CELL : isInline(node) ? Gap.NONE : aroundBlocks;
    leave(gap);
    // A row stays on one line, whatever its cells hold.
    node.children().forEach(child -> write(child, cell ? Gap.SPACE : aroundBlocks));
    leave(gap);
  }

  private void write(String text) {
    int start = text.startsWith(" ") ? 1 : 0;
    int end = text.length() - (text.endsWith(" ") ? 1 : 0);
    leave(start > 0 ? Gap.SPACE : Gap.NONE);
    if (start < end) {
      words.append(words.isEmpty() ? "" : pending.text).append(text.substring(start, end));
      pending = end < text.length() ? Gap.SPACE : Gap.NONE;
    }
  }

  private void leave(Gap gap) {
    if (gap.compareTo(pending) > 0) {
      pending = gap;
    }
  }

  static boolean isInline(RichTextNode node) {
    return node instanceof Text
        || node instanceof Styled
        || node instanceof WebLink
        || node instanceof AssetLink
        || node instanceof ItemLink
        || node instanceof BrokenLink
        || (node instanceof Other other && !other.block());
  }
}
