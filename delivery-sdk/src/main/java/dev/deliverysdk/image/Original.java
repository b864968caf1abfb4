package dev.deliverysdk.image;

import dev.deliverysdk.content.Asset;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The file that an editor uploaded, as far as it is known.
 *
 * @param type the media type, or empty
 * @param bytes the size, or 0
 */
record Original(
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
  private static final Pattern OTHER_EXTENSION =
      Pattern.compile("(?i)\\.(?:svgz?|avif|hei[cf]|tiff?|bmp|ico|pdf)$");

  boolean isTransformable() {
    boolean rightFormat =
        type.isEmpty()
            ? !OTHER_EXTENSION.matcher(location()).find()
            : TYPES.contains(type.toLowerCase(Locale.ROOT));
    return rightFormat
        && bytes < MAX_BYTES
        && Math.max(width.orElse(0), height.orElse(0)) <= MAX_SIDE;
  }

  Parameters query() {
    return Parameters.parse(
        withoutFragment().substring(location().length()).replaceFirst("^\\?", ""));
  }

  String urlWith(Parameters query) {
    return location() + query + url.substring(withoutFragment().length());
  }

  private String location() {
    return withoutFragment().split("\\?", 2)[0];
  }

  private String withoutFragment() {
    return url.split("#", 2)[0];
  }
}
