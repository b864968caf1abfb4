package dev.deliverysdk.image;

/**
 * What the service cannot do. It answers such a request with the whole original, and no error. What
 * it merely ignores or caps, such as the quality of a PNG, is not refused here.
 */
final class ServiceLimits {
  static final int MAX_SIDE = 8192;

  private ServiceLimits() {}

  /**
   * Checks a combination.
   *
   * @param rendition whether one was asked for. It counts even where the asset has none, so that
   *     code does not start to fail when an editor crops an image.
   */
  static void check(QueryString query, boolean rendition) {
    checkSize(query, rendition);
    checkCrop(query);
    require(
        !query.has("lossless") || query.get("fm").equals("webp"),
        "Only WebP can be lossless or not. Set Format.WEBP first.");
  }

  static int pixels(String name, int pixels, int least) {
    require(
        pixels >= least && pixels <= MAX_SIDE,
        "The %s must be from %s to %s pixels, but is %s.",
        name,
        least,
        MAX_SIDE,
        pixels);
    return pixels;
  }

  static String fraction(String name, double fraction) {
    require(
        fraction > 0 && fraction < 1,
        "The %s must be a fraction above 0 and below 1, but is %s.",
        name,
        fraction);
    return QueryString.decimal(fraction);
  }

  static String between(String name, double value, int least, int most) {
    require(
        value >= least && value <= most,
        "The %s must be from %s to %s, but is %s.",
        name,
        least,
        most,
        value);
    return QueryString.decimal(value);
  }

  static String positive(String name, double value) {
    require(value > 0 && Double.isFinite(value), "The %s must be above 0, but is %s.", name, value);
    return QueryString.decimal(value);
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency.
  static void require(boolean valid, String problem, Object... values) {
    if (!valid) {
      throw new IllegalArgumentException(problem.formatted(values));
    }
  }

  private static void checkSize(QueryString query, boolean rendition) {
    boolean sized = query.hasSize() || rendition;
    require(sized || !query.has("dpr"), "A pixel ratio needs a width or a height. Set one first.");
    require(
        sized || !query.has("fit") || query.has("crop"),
        "A fit needs a width or a height. Set one first.");
  }

  private static void checkCrop(QueryString query) {
    boolean crops = query.get("fit").equals("crop");
    require(
        !(crops && query.has("rect")),
        "A region excludes Fit.CROP, a focal point and a smart crop.");
    require(
        crops || !query.has("crop"), "A focal point or a smart crop allows no fit but Fit.CROP.");
    require(
        !(crops && (isFraction(query, "w") || isFraction(query, "h"))),
        "Cropping needs sizes in pixels, not fractions.");
    require(
        !query.get("crop").equals("smart") || query.hasBothSidesInPixels(),
        "A smart crop needs a width and a height in pixels. Set both first.");
  }

  private static boolean isFraction(QueryString query, String side) {
    return query.has(side) && query.number(side) < 1;
  }
}
