package dev.deliverysdk.richtext;

import dev.deliverysdk.content.RichText;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Rich text as an immutable tree, for targets other than HTML. It is at most 128 nodes deep, so
 * code may recurse over it.
 *
 * @param children the top-level blocks; none if the editor left the element empty
 */
public record RichTextDocument(List<RichTextNode> children) implements Serializable {
  /** Copies the children. */
  public RichTextDocument {
    children = List.copyOf(children);
  }

  /** Parses rich text, leaving out whatever could run a script. Any markup is accepted. */
  public static RichTextDocument parse(RichText text) {
    TreeVisitor tree = new TreeVisitor();
    if (!text.isEmpty()) {
      MarkupWalker.walk(text, List.of(), tree);
    }
    return new RichTextDocument(tree.finish());
  }

  /** Every node in document order, each before its children. */
  public Stream<RichTextNode> nodes() {
    return children.stream().mapMulti(RichTextDocument::visit);
  }

  /**
   * The words, not escaped, for search and summaries. Each block, list item and table row is a
   * line, and a tab separates cells. Images and embedded items add nothing; {@link
   * RichTextRenderer#plainText} includes the latter.
   */
  public String plainText() {
    return PlainText.of(children);
  }

  /**
   * The blocks of Portable Text, in the dialect of {@code @kontent-ai/rich-text-resolver}, ready to
   * be written as JSON. In addition, a link to an item has the target's {@code codename}, {@code
   * type} and {@code urlSlug}, an image has its {@code width} and {@code height}, and the block of
   * an embedded item holds the {@code ContentItem} as {@code item}. Equal documents give equal
   * blocks.
   */
  public List<Map<String, Object>> portableText() {
    return PortableText.of(children);
  }

  private static void visit(RichTextNode node, Consumer<RichTextNode> visitor) {
    visitor.accept(node);
    node.children().forEach(child -> visit(child, visitor));
  }
}
