package dev.deliverysdk.richtext;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import dev.deliverysdk.content.ContentItem;
import dev.deliverysdk.content.RichText;
import java.io.Serializable;
import java.util.List;
import java.util.Locale;

/**
 * A part of a {@link RichTextDocument}. Immutable. Text and URLs are decoded, so escape them for
 * your target; no URL can run a script.
 */
@JsonPropertyOrder("kind")
public sealed interface RichTextNode extends Serializable {
  /**
   * The record's name in snake case, such as {@code list_item}, which tells nodes apart in JSON.
   */
  @JsonProperty
  default String kind() {
    return getClass().getSimpleName().replaceAll("\\B(?=[A-Z])", "_").toLowerCase(Locale.ROOT);
  }

  /** What the node contains, in order. */
  default List<RichTextNode> children() {
    return List.of();
  }

  /** Words, spaced as a browser would show them. */
  record Text(String text) implements RichTextNode {}

  /** A line break within a block. */
  record LineBreak() implements RichTextNode {}

  /** A paragraph. */
  record Paragraph(List<RichTextNode> children) implements RichTextNode {
    /** Copies the children. */
    public Paragraph {
      children = List.copyOf(children);
    }
  }

  /** A heading of level 1 to 6. */
  record Heading(int level, List<RichTextNode> children) implements RichTextNode {
    /** Copies the children. */
    public Heading {
      children = List.copyOf(children);
    }
  }

  /** A numbered or bulleted list of {@link ListItem}s. */
  record ListBlock(boolean ordered, List<RichTextNode> children) implements RichTextNode {
    /** Copies the children. */
    public ListBlock {
      children = List.copyOf(children);
    }
  }

  /** Inline content, and then any nested list. */
  record ListItem(List<RichTextNode> children) implements RichTextNode {
    /** Copies the children. */
    public ListItem {
      children = List.copyOf(children);
    }
  }

  /** A table of {@link TableRow}s. */
  record Table(List<RichTextNode> children) implements RichTextNode {
    /** Copies the children. */
    public Table {
      children = List.copyOf(children);
    }
  }

  /** A row of {@link TableCell}s. */
  record TableRow(List<RichTextNode> children) implements RichTextNode {
    /** Copies the children. */
    public TableRow {
      children = List.copyOf(children);
    }
  }

  /** Either inline content or blocks. */
  record TableCell(List<RichTextNode> children) implements RichTextNode {
    /** Copies the children. */
    public TableCell {
      children = List.copyOf(children);
    }
  }

  /** Formatted content. Styles nest. */
  record Styled(Style style, List<RichTextNode> children) implements RichTextNode {
    /** Copies the children. */
    public Styled {
      children = List.copyOf(children);
    }
  }

  /**
   * A link to a URL, which may be relative, {@code mailto:} or {@code tel:}. The title may be
   * empty.
   */
  record WebLink(String url, String title, boolean newWindow, List<RichTextNode> children)
      implements RichTextNode {
    /** Copies the children. */
    public WebLink {
      children = List.copyOf(children);
    }
  }

  /** A link to a file. */
  record AssetLink(String assetId, String url, List<RichTextNode> children)
      implements RichTextNode {
    /** Copies the children. */
    public AssetLink {
      children = List.copyOf(children);
    }
  }

  /** A link to an item. */
  record ItemLink(RichText.Link target, List<RichTextNode> children) implements RichTextNode {
    /** Copies the children. */
    public ItemLink {
      children = List.copyOf(children);
    }
  }

  /** A link to an item that is unpublished, deleted or untranslated. */
  record BrokenLink(String itemId, List<RichTextNode> children) implements RichTextNode {
    /** Copies the children. */
    public BrokenLink {
      children = List.copyOf(children);
    }
  }

  /** An inline image, which stands as a block. */
  record Image(RichText.Image image) implements RichTextNode {}

  /**
   * An item or component. Its own rich text is not parsed, and may lead back here.
   *
   * @param dataType what the markup calls it: {@code link}, {@code component}, or {@code item} in
   *     an older form that does not tell them apart
   */
  record EmbeddedItem(ContentItem item, String dataType) implements RichTextNode {
    /** The item as the API embeds it today. */
    public EmbeddedItem(ContentItem item) {
      this(item, item.system().isComponent() ? "component" : "link");
    }
  }

  /** An embedded item that the response lacks, with the data type of an {@link EmbeddedItem}. */
  record MissingItem(String codename, String dataType) implements RichTextNode {
    /** An inserted item, since a response lacks no component. */
    public MissingItem(String codename) {
      this(codename, "link");
    }
  }

  /** A harmless HTML element that the API does not use today, such as {@code blockquote}. */
  record Other(String tag, boolean block, List<RichTextNode> children) implements RichTextNode {
    /** Copies the children. */
    public Other {
      children = List.copyOf(children);
    }
  }

  /** The formatting that an editor can apply. */
  enum Style {
    BOLD,
    ITALIC,
    SUBSCRIPT,
    SUPERSCRIPT,
    CODE
  }
}
