package dev.deliverysdk.richtext;

import dev.deliverysdk.content.ContentItem;
import dev.deliverysdk.content.RichText;
import dev.deliverysdk.richtext.RichTextNode.AssetLink;
import dev.deliverysdk.richtext.RichTextNode.BrokenLink;
import dev.deliverysdk.richtext.RichTextNode.EmbeddedItem;
import dev.deliverysdk.richtext.RichTextNode.Heading;
import dev.deliverysdk.richtext.RichTextNode.Image;
import dev.deliverysdk.richtext.RichTextNode.ItemLink;
import dev.deliverysdk.richtext.RichTextNode.LineBreak;
import dev.deliverysdk.richtext.RichTextNode.ListBlock;
import dev.deliverysdk.richtext.RichTextNode.ListItem;
import dev.deliverysdk.richtext.RichTextNode.MissingItem;
import dev.deliverysdk.richtext.RichTextNode.Other;
import dev.deliverysdk.richtext.RichTextNode.Paragraph;
import dev.deliverysdk.richtext.RichTextNode.Style;
import dev.deliverysdk.richtext.RichTextNode.Styled;
import dev.deliverysdk.richtext.RichTextNode.Table;
import dev.deliverysdk.richtext.RichTextNode.TableCell;
import dev.deliverysdk.richtext.RichTextNode.TableRow;
import dev.deliverysdk.richtext.RichTextNode.Text;
import dev.deliverysdk.richtext.RichTextNode.WebLink;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;
import org.jsoup.nodes.Element;
import org.jspecify.annotations.Nullable;

/** Builds nodes, without the white space that only lays the markup out. */
final class TreeVisitor implements MarkupVisitor {

  private final Deque<Parent> parents = new ArrayDeque<>();
  private final StringBuilder pendingText = new StringBuilder();
  private List<RichTextNode> siblings = new ArrayList<>();
  private boolean atLineStart = true;

  private interface Shape extends Function<List<RichTextNode>, RichTextNode> {}

  private record Parent(Shape shape, boolean block, List<RichTextNode> siblings) {}

  List<RichTextNode> finish() {
    flushText(true);
    return siblings;
  }

  @Override
  public void text(String spelling) {
    pendingText.append(Markup.text(spelling));
  }

  @Override
  public boolean open(Element element) {
    if (element.nameIs("br")) {
      addOnOwnLine(new LineBreak());
      return false;
    }
    boolean block = element.isBlock() && !element.nameIs("ins") && !element.nameIs("del");
    Shape shape = shape(element.normalName(), block);
    if (shape != null) {
      descend(shape, block);
    }
    return shape != null;
  }

  @Override
  public boolean openLink(Element link, LinkTarget target) {
    descend(children -> link(link, target, children), false);
    return true;
  }

  @Override
  public void close() {
    Parent parent = parents.pop();
    flushText(parent.block());
    parent.siblings().add(parent.shape().apply(siblings));
    siblings = parent.siblings();
  }

  @Override
  public void image(Element img, RichText.Image image) {
    addOnOwnLine(new Image(image));
  }

  @Override
  public void item(ContentItem item, String dataType) {
    addOnOwnLine(new EmbeddedItem(item, dataType));
  }

  @Override
  public void missingItem(String codename, String dataType) {
    addOnOwnLine(new MissingItem(codename, dataType));
  }

  private void descend(Shape shape, boolean block) {
    flushText(block);
    parents.push(new Parent(shape, block, siblings));
    siblings = new ArrayList<>();
  }

  private void addOnOwnLine(RichTextNode node) {
    flushText(true);
    siblings.add(node);
  }

  private void flushText(boolean atLineEnd) {
    String text = Whitespace.collapse(pendingText.toString());
    pendingText.setLength(0);
    int start = atLineStart && text.startsWith(" ") ? 1 : 0;
    int end = text.length() - (atLineEnd && text.endsWith(" ") ? 1 : 0);
    if (start < end) {
      siblings.add(new Text(text.substring(start, end)));
    }
    atLineStart = atLineEnd || (atLineStart && start >= end);
  }

  /** Null for a mere wrapper, whose content takes its place. */
  private static @Nullable Shape shape(String tag, boolean block) {
    return switch (tag) {
      case "p" -> Paragraph::new;
      case "h1", "h2", "h3", "h4", "h5", "h6" ->
          children -> new Heading(tag.charAt(1) - '0', children);
      case "ul", "ol" -> children -> new ListBlock(tag.equals("ol"), children);
      case "li" -> ListItem::new;
      case "table" -> Table::new;
      case "tr" -> TableRow::new;
      case "td", "th" -> TableCell::new;
      case "strong", "b" -> styled(Style.BOLD);
      case "em", "i" -> styled(Style.ITALIC);
      case "sub" -> styled(Style.SUBSCRIPT);
      case "sup" -> styled(Style.SUPERSCRIPT);
      case "code" -> styled(Style.CODE);
      case "figure", "thead", "tbody", "tfoot", "colgroup", "col" -> null;
      default -> children -> new Other(tag, block, children);
    };
  }

  private static Shape styled(Style style) {
    return children -> new Styled(style, children);
  }

  private static RichTextNode link(Element link, LinkTarget target, List<RichTextNode> children) {
    if (target instanceof LinkTarget.Web web) {
      boolean newWindow = Markup.attribute(link, "target").equals("_blank");
      return new WebLink(web.url(), Markup.attribute(link, "title"), newWindow, children);
    }
    if (target instanceof LinkTarget.Asset asset) {
      return new AssetLink(asset.id(), asset.url(), children);
    }
    if (target instanceof LinkTarget.Item item) {
      return new ItemLink(item.link(), children);
    }
    return new BrokenLink(((LinkTarget.MissingItem) target).id(), children);
  }
}
