package dev.deliverysdk.image;

import dev.deliverysdk.content.Asset;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;

/**
 * The file that an editor uploaded, as far as it is known.
 *
 * @param type the media type, or empty
 * @param bytes the size, or 0
 */
record SourceImage(
    String url,
    String type,
    long bytes,
    OptionalInt width,
    OptionalInt height,
    Map<String, Asset.Rendition> renditions) {
  private static final long MAX_BYTES = 50L * 1024 * 1024;
  private static final int MAX_SIDE = 12_000;
  private static final Set<String> TYPES =
      Set.of("image/jpeg", "image/jpg", "image/pjpeg", "image/png", "image/gif", "image/webp");
  private static final Set<String> EXTENSIONS = Set.of("jpg", "jpeg", "png", "gif", "webp");

  /** The service goes by both the type and the extension. A bare URL may tell neither. */
  boolean isTransformable() {
    String extension = extension();
    boolean rightFormat =
        type.isEmpty()
            ? extension.isEmpty() || EXTENSIONS.contains(extension)
            : TYPES.contains(type.toLowerCase(Locale.ROOT)) && EXTENSIONS.contains(extension);
    return rightFormat
        && bytes < MAX_BYTES
        && Math.max(width.orElse(0), height.orElse(0)) <= MAX_SIDE;
  }

  boolean isGif() {
    return type.equalsIgnoreCase("image/gif") || extension().equals("gif");
  }

  QueryString query() {
    return QueryString.parse(
        withoutFragment().substring(location().length()).replaceFirst("^\\?", ""));
  }

  String urlWith(QueryString query) {
    return location() + query + url.substring(withoutFragment().length());
  }

  private String extension() {
    String location = location();
    int dot = location.lastIndexOf('.');
    return dot > location.lastIndexOf('/')
        ? location.substring(dot + 1).toLowerCase(Locale.ROOT)
        : "";
  }

  private String location() {
    return withoutFragment().split("\\?", 2)[0];
  }

  private String withoutFragment() {
    return url.split("#", 2)[0];
  }
}
