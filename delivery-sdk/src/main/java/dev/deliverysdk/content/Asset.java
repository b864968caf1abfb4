package dev.deliverysdk.content;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import dev.deliverysdk.internal.wire.StoredRecord;
import java.io.Serializable;
import java.net.URLConnection;
import java.util.Map;
import java.util.OptionalInt;

/**
 * A file in an asset element. To resize or crop an image, give it to {@code ImageUrl}.
 *
 * @param description empty if the editor wrote none
 * @param type the media type, such as {@code image/jpeg}
 * @param size in bytes
 * @param url already escaped, and on the client's custom asset domain if it has one
 * @param width in pixels, for images
 * @param height in pixels, for images
 * @param renditions the editor's crops, by preset codename
 */
public record Asset(
    String name,
    String description,
    String type,
    long size,
    String url,
    OptionalInt width,
    OptionalInt height,
    @JsonPropertyOrder(alphabetic = true) Map<String, Rendition> renditions)
    implements Serializable {

  /** Copies the renditions. */
  public Asset {
    renditions = Map.copyOf(renditions);
  }

  /**
   * A file of unknown size, as a test would construct it. Its name is the end of the URL's path,
   * and its type follows from the name.
   */
  public static Asset of(String url) {
    String name = url.replaceFirst("[?#].*", "").replaceFirst(".*/", "");
    String type =
        requireNonNullElse(
            URLConnection.guessContentTypeFromName(name), "application/octet-stream");
    return new Asset(name, "", type, 0, url, OptionalInt.empty(), OptionalInt.empty(), Map.of());
  }

  /** An image of this size in pixels, and otherwise as {@link #of(String)} makes it. */
  public static Asset of(String url, int width, int height) {
    Asset file = of(url);
    return new Asset(
        file.name, "", file.type, 0, url, OptionalInt.of(width), OptionalInt.of(height), Map.of());
  }

  private Object writeReplace() {
    return StoredRecord.of(this);
  }

  /**
   * An editor's crop of an image.
   *
   * @param query the parameters that produce it from the asset's URL
   */
  public record Rendition(String renditionId, String presetId, int width, int height, String query)
      implements Serializable {}
}
