package dev.deliverysdk.richtext;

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
import dev.deliverysdk.richtext.RichTextNode.Styled;
import dev.deliverysdk.richtext.RichTextNode.Table;
import dev.deliverysdk.richtext.RichTextNode.TableCell;
import dev.deliverysdk.richtext.RichTextNode.TableRow;
import dev.deliverysdk.richtext.RichTextNode.Text;
import dev.deliverysdk.richtext.RichTextNode.WebLink;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes a tree as Portable Text, which is flat: a list is a run of blocks that have a level, and
 * formatting and links are marks on each span of text. Keys are numbered in document order, so that
 * the same tree always gives the same JSON.
 */
final class PortableText {
  private int keys;

  /** What the enclosing nodes make of the text inside them. Marks are innermost first. */
  private record Context(String style, String listItem, int level, List<String> marks) {
    static final Context PLAIN = new Context("normal", "bullet", 0, List.of());

    Context withStyle(String style) {
      return new Context(style, listItem, level, marks);
    }

    Context inList(boolean ordered) {
      return new Context(style, ordered ? "number" : "bullet", level + 1, marks);
    }

    Context withMark(String mark) {
      List<String> more = new ArrayList<>(marks);
      more.remove(mark);
      more.add(0, mark);
      return new Context(style, listItem, level, List.copyOf(more));
    }
  }

  private record TextBlock(List<Map<String, Object>> spans, List<Map<String, Object>> markDefs) {}

  private PortableText() {}

  static List<Map<String, Object>> of(List<RichTextNode> nodes) {
    return new PortableText().blocksOf(nodes);
  }

  private List<Map<String, Object>> blocksOf(List<RichTextNode> nodes) {
    Blocks blocks = new Blocks();
    blocks.addAll(nodes, Context.PLAIN);
    return blocks.written;
  }

  /** The blocks of the document, or of one cell of a table. */
  private final class Blocks {
    final List<Map<String, Object>> written = new ArrayList<>();
    private @Nullable TextBlock open;

    void addAll(List<RichTextNode> nodes, Context context) {
      nodes.forEach(node -> add(node, context));
    }

    private void add(RichTextNode node, Context context) {
      if (node instanceof Text text) {
        addSpan(text.text(), context);
      } else if (node instanceof LineBreak) {
        addSpan("\n", context);
      } else if (node instanceof Styled styled) {
        addAll(node.children(), context.withMark(mark(styled.style())));
      } else if (node instanceof Paragraph || node instanceof ListItem) {
        addTextBlock(node.children(), context);
      } else if (node instanceof Heading heading) {
        addTextBlock(node.children(), context.withStyle("h" + heading.level()));
      } else if (node instanceof ListBlock list) {
        addApart(node.children(), context.inList(list.ordered()));
      } else if (node instanceof Other other && !other.block()) {
        addAll(node.children(), context);
      } else if (node instanceof WebLink link) {
        addLink(webLink(link), node.children(), context);
      } else if (node instanceof AssetLink link) {
        addLink(assetLink(link), node.children(), context);
      } else if (node instanceof ItemLink link) {
        addLink(itemLink(link.target().id(), link.target()), node.children(), context);
      } else if (node instanceof BrokenLink link) {
        addLink(itemLink(link.itemId(), null), node.children(), context);
      } else if (node instanceof Table) {
        addTable(node.children(), context);
      } else if (node instanceof Image image) {
        addObject(image(image.image()));
      } else if (node instanceof EmbeddedItem embedded) {
        String codename = embedded.item().system().codename();
        addObject(embedded(codename, embedded.dataType())).put("item", embedded.item());
      } else if (node instanceof MissingItem missing) {
        addObject(embedded(missing.codename(), missing.dataType()));
      } else {
        addApart(node.children(), context);
      }
    }

    private void addSpan(String text, Context context) {
      TextBlock block = openBlock(context);
      Map<String, Object> span = object("span", "marks", context.marks());
      span.put("text", text);
      block.spans().add(span);
    }

    /** A mark's definition belongs to one block, so a link round several blocks is only words. */
    private void addLink(Map<String, Object> link, List<RichTextNode> words, Context context) {
      if (words.stream().allMatch(PortableText::fitsOneBlock)) {
        openBlock(context).markDefs().add(link);
        addAll(words, context.withMark(String.valueOf(link.get("_key"))));
      } else {
        addAll(words, context);
      }
    }

    private void addTextBlock(List<RichTextNode> content, Context context) {
      if (open != null && open.spans().isEmpty()) {
        // A paragraph at the start of a list item takes the item's place.
        written.remove(written.size() - 1);
      }
      open = null;
      openBlock(context);
      addAll(content, context);
      open = null;
    }

    private void addApart(List<RichTextNode> content, Context context) {
      open = null;
      addAll(content, context);
      open = null;
    }

    private void addTable(List<RichTextNode> content, Context context) {
      List<Map<String, Object>> rows = new ArrayList<>();
      for (RichTextNode child : content) {
        if (child instanceof TableRow) {
          rows.add(object("row", "cells", child.children().stream().map(this::cell).toList()));
        } else {
          // The dialect has no place in a table for anything else, such as a caption.
          addApart(List.of(child), context);
        }
      }
      addObject(object("table", "rows", rows));
    }

    private Map<String, Object> cell(RichTextNode cell) {
      List<RichTextNode> content = cell instanceof TableCell ? cell.children() : List.of(cell);
      return object("cell", "content", blocksOf(content));
    }

    private Map<String, Object> addObject(Map<String, Object> block) {
      open = null;
      written.add(block);
      return block;
    }

    private TextBlock openBlock(Context context) {
      if (open == null) {
        open = new TextBlock(new ArrayList<>(), new ArrayList<>());
        Map<String, Object> block = object("block", "style", context.style());
        if (context.level() > 0) {
          block.put("listItem", context.listItem());
          block.put("level", context.level());
        }
        block.put("markDefs", open.markDefs());
        block.put("children", open.spans());
        written.add(block);
      }
      return open;
    }
  }

  private static boolean fitsOneBlock(RichTextNode node) {
    return (node instanceof LineBreak || PlainText.isInline(node))
        && node.children().stream().allMatch(PortableText::fitsOneBlock);
  }

  private static String mark(RichTextNode.Style style) {
    return switch (style) {
      case BOLD -> "strong";
      case ITALIC -> "em";
      case SUBSCRIPT -> "sub";
      case SUPERSCRIPT -> "sup";
      case CODE -> "code";
    };
  }

  /** The dialect gives a link the attributes that the API gives its tag. */
  private Map<String, Object> webLink(WebLink link) {
    Map<String, Object> mark = object("link", "href", link.url());
    if (!link.title().isEmpty()) {
      mark.put("title", link.title());
    }
    if (link.newWindow()) {
      mark.put("data-new-window", "true");
      mark.put("target", "_blank");
      mark.put("rel", "noopener noreferrer");
    }
    String[] parts = link.url().split("[:?]", 3);
    if (parts.length > 1 && parts[0].equals("mailto")) {
      mark.put("data-email-address", parts[1]);
    } else if (parts.length > 1 && parts[0].equals("tel")) {
      mark.put("data-phone-number", parts[1]);
    }
    return mark;
  }

  private Map<String, Object> assetLink(AssetLink link) {
    Map<String, Object> mark = object("link", "href", link.url());
    mark.put("data-asset-id", link.assetId());
    return mark;
  }

  private Map<String, Object> itemLink(String id, RichText.@Nullable Link target) {
    Map<String, Object> item = reference(id, "id");
    if (target != null) {
      item.put("codename", target.codename());
      item.put("type", target.type());
      item.put("urlSlug", target.urlSlug());
    }
    return object("contentItemLink", "contentItemLink", item);
  }

  private Map<String, Object> image(RichText.Image image) {
    Map<String, Object> asset = reference(image.id(), "id");
    asset.put("url", image.url());
    asset.put("alt", image.description());
    image.width().ifPresent(width -> asset.put("width", width));
    image.height().ifPresent(height -> asset.put("height", height));
    return object("image", "asset", asset);
  }

  private Map<String, Object> embedded(String codename, String dataType) {
    Map<String, Object> block = object("componentOrItem", "dataType", dataType);
    block.put("componentOrItem", reference(codename, "codename"));
    return block;
  }

  private static Map<String, Object> reference(String target, String referenceType) {
    Map<String, Object> reference = new LinkedHashMap<>();
    reference.put("_type", "reference");
    reference.put("_ref", target);
    reference.put("referenceType", referenceType);
    return reference;
  }

  private Map<String, Object> object(String type, String property, Object value) {
    Map<String, Object> object = new LinkedHashMap<>();
    object.put("_type", type);
    object.put("_key", "k" + keys++);
    object.put(property, value);
    return object;
  }
}
