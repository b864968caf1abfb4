package dev.deliverysdk.content;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import dev.deliverysdk.internal.wire.StoredRecord;
import java.io.Serializable;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** One element of an item. Its codename is its key in {@link ContentItem#elements()}. */
@JsonPropertyOrder("type")
public sealed interface Element extends Serializable {
  /** The display name. */
  String name();

  /** The API's name for the kind of element, such as {@code rich_text}. */
  @JsonProperty
  String type();

  /** Plain text; an empty element is {@code ""}. */
  record TextElement(String name, String value) implements Element {
    @Override
    public String type() {
      return "text";
    }
  }

  /** A URL slug; an empty element is {@code ""}. */
  record UrlSlugElement(String name, String value) implements Element {
    @Override
    public String type() {
      return "url_slug";
    }
  }

  /** Whatever a custom editor stored, often JSON; an empty element is {@code ""}. */
  record CustomElement(String name, String value) implements Element {
    @Override
    public String type() {
      return "custom";
    }
  }

  /** Rich text. */
  record RichTextElement(String name, RichText value) implements Element {
    @Override
    public String type() {
      return "rich_text";
    }
  }

  /** A number, exactly as delivered. */
  record NumberElement(String name, Optional<BigDecimal> value) implements Element {
    @Override
    public String type() {
      return "number";
    }

    private Object writeReplace() {
      return StoredRecord.of(this);
    }
  }

  /**
   * A date and time.
   *
   * @param displayTimezone the IANA name of the zone that the editor chose, which may be obsolete
   */
  record DateTimeElement(String name, Optional<Instant> value, Optional<String> displayTimezone)
      implements Element {
    @Override
    public String type() {
      return "date_time";
    }

    private Object writeReplace() {
      return StoredRecord.of(this);
    }
  }

  /** The chosen options: a list even where only one may be chosen. */
  record MultipleChoiceElement(String name, List<Option> value) implements Element {
    /** Copies the list. */
    public MultipleChoiceElement {
      value = List.copyOf(value);
    }

    @Override
    public String type() {
      return "multiple_choice";
    }
  }

  /** Terms from the taxonomy group with the codename {@code group}. */
  record TaxonomyElement(String name, String group, List<Term> value) implements Element {
    /** Copies the list. */
    public TaxonomyElement {
      value = List.copyOf(value);
    }

    @Override
    public String type() {
      return "taxonomy";
    }
  }

  /** Assets, in the editor's order. */
  record AssetElement(String name, List<Asset> value) implements Element {
    /** Copies the list. */
    public AssetElement {
      value = List.copyOf(value);
    }

    @Override
    public String type() {
      return "asset";
    }
  }

  /** Linked items or subpages. */
  record LinkedItemsElement(String name, LinkedItems<ContentItem> value) implements Element {
    @Override
    public String type() {
      return "modular_content";
    }

    @JsonProperty
    private List<String> missing() {
      return value.missing();
    }
  }

  /**
   * An element of a kind that is newer than this SDK.
   *
   * @param json the whole element object, its value included
   */
  record UnknownElement(String name, String type, String json) implements Element {}
}
