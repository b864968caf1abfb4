package dev.deliverysdk.content;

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
    Map<String, Rendition> renditions) {

  /** Copies the renditions. */
  public Asset {
    renditions = Map.copyOf(renditions);
  }

  /**
   * An editor's crop of an image.
   *
   * @param query the parameters that produce it from the asset's URL
   */
  public record Rendition(
      String renditionId, String presetId, int width, int height, String query) {}
}
