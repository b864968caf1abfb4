package dev.deliverysdk.content;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.deliverysdk.internal.wire.JsonForm;
import dev.deliverysdk.internal.wire.StoredRecord;
import java.io.Serializable;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.ServiceLoader;
import java.util.regex.Pattern;

/**
 * The value of a rich text element. Immutable, and not parsed until it is given to {@code
 * RichTextRenderer}, which makes it fit for a page, or to {@code RichTextDocument}. Jackson writes
 * it as Portable Text.
 *
 * @param html the markup as delivered, in which item links and embedded items are placeholders
 * @param images the inline images, by asset ID
 * @param links the targets of item links, by item ID; an unpublished target has no entry
 * @param items the embedded items and components, not in document order
 * @param assetDomain the client's custom asset domain, which {@code images} already use and which
 *     rendering applies to the markup
 */
public record RichText(
    String html,
    Map<String, Image> images,
    Map<String, Link> links,
    LinkedItems<ContentItem> items,
    Optional<URI> assetDomain)
    implements Serializable {
  /** Spaces, and the tags that show nothing unless there are words in them. */
  private static final Pattern NO_CONTENT =
      Pattern.compile(
          "(?:[\\h\\v\\u200B\\uFEFF]|&nbsp;|&#160;|&#xa0;|</?(?:p|h[1-6]|br|strong|em|sub|sup|code|a|ul|ol|li)\\b[^<>]*+>)*+",
          Pattern.CASE_INSENSITIVE);

  /** Copies the maps. */
  public RichText {
    images = Map.copyOf(images);
    links = Map.copyOf(links);
  }

  /** Rich text whose assets are served from where its markup says. */
  public RichText(
      String html,
      Map<String, Image> images,
      Map<String, Link> links,
      LinkedItems<ContentItem> items) {
    this(html, images, links, items, Optional.empty());
  }

  /** Rich text that refers to no image or item. */
  public static RichText of(String html) {
    return new RichText(html, Map.of(), Map.of(), LinkedItems.empty());
  }

  /**
   * Whether there is nothing to show: no word, image, table or embedded item. The API sends an
   * empty element as one empty paragraph, and editors leave blank lines and headings behind.
   */
  public boolean isEmpty() {
    return NO_CONTENT.matcher(html).matches();
  }

  /**
   * Maps {@link #items()} to the client's registered models. An item whose type has none stays a
   * {@link ContentItem}.
   *
   * @throws dev.deliverysdk.DeliveryMappingException if an item does not fit its model
   */
  public List<Object> models() {
    return items.stream().map(item -> item.as(Object.class)).toList();
  }

  @JsonValue
  private Object json() {
    return LoadedOnFirstUse.JSON_FORM.of(this);
  }

  private static final class LoadedOnFirstUse {
    static final JsonForm JSON_FORM =
        ServiceLoader.load(JsonForm.class, RichText.class.getClassLoader())
            .findFirst()
            .orElseThrow(
                () ->
                    new IllegalStateException(
                        "Cannot write rich text as JSON. Keep META-INF/services in a repackaged jar."));
  }

  private Object writeReplace() {
    return StoredRecord.of(this);
  }

  /**
   * An inline image.
   *
   * @param description empty if the editor wrote none
   */
  public record Image(
      String id, String description, String url, OptionalInt width, OptionalInt height)
      implements Serializable {
    private Object writeReplace() {
      return StoredRecord.of(this);
    }
  }

  /**
   * The target of a link to an item.
   *
   * @param urlSlug empty if the target has none
   */
  public record Link(String id, String codename, String type, String urlSlug)
      implements Serializable {}
}
