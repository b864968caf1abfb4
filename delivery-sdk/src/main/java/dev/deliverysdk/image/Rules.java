package dev.deliverysdk.image;

import java.util.Set;

/** The service's limits. It answers a request that breaks one with the original, not an error. */
final class Rules {
  static final int MAX_SIDE = 8192;

  private static final Set<String> FORMATS_WITHOUT_QUALITY = Set.of("gif", "png", "png8");

  private Rules() {}

  /**
   * Checks a combination.
   *
   * @param rendition whether one was asked for. It counts even where the asset has none, so that
   *     code does not start to fail when an editor crops an image.
   */
  static void check(Parameters query, boolean rendition) {
    checkSize(query, rendition);
    checkCrop(query, rendition);
    checkEncoding(query);
  }

  /** Makes a query valid whose size, or lack of one, comes from an editor and cannot be refused. */
  static Parameters adaptedToSize(Parameters query) {
    if (!query.hasSize()) {
      return query.without("dpr", "fit");
    }
    double mostRatio = Math.floor(100.0 * MAX_SIDE / longerSide(query)) / 100;
    return query.number("dpr") > mostRatio
        ? query.with("dpr", Parameters.decimal(mostRatio))
        : query;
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
    return Parameters.decimal(fraction);
  }

  static String between(String name, double value, int least, int most) {
    require(
        value >= least && value <= most,
        "The %s must be from %s to %s, but is %s.",
        name,
        least,
        most,
        value);
    return Parameters.decimal(value);
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency.
  static void require(boolean valid, String problem, Object... values) {
    if (!valid) {
      throw new IllegalArgumentException(problem.formatted(values));
    }
  }

  private static void checkSize(Parameters query, boolean rendition) {
    boolean sized = query.hasSize() || rendition;
    require(sized || !query.has("dpr"), "A pixel ratio needs a width or a height. Set one first.");
    require(
        sized || !query.has("fit") || query.has("crop"),
        "A fit needs a width or a height. Set one first.");
    require(
        longerSide(query) * query.number("dpr") <= MAX_SIDE,
        "The size times the pixel ratio cannot exceed " + MAX_SIDE + " pixels.");
  }

  private static void checkCrop(Parameters query, boolean rendition) {
    boolean crops = query.get("fit").equals("crop");
    require(
        !(rendition && (crops || query.has("rect"))),
        "A rendition is already a crop, so it excludes Fit.CROP, a region, a focal point and a smart crop.");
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

  private static void checkEncoding(Parameters query) {
    require(
        !query.has("lossless") || query.get("fm").equals("webp"),
        "Only WebP can be lossless or not. Set Format.WEBP first.");
    if (query.has("q")) {
      require(!query.get("lossless").matches("true|1"), "A lossless image has no quality setting.");
      require(
          !FORMATS_WITHOUT_QUALITY.contains(query.get("fm")) || query.has("auto"),
          "Quality applies to JPEG and WebP, not to %s.",
          query.get("fm"));
    }
  }

  private static double longerSide(Parameters query) {
    return Math.max(query.number("w"), query.number("h"));
  }

  private static boolean isFraction(Parameters query, String side) {
    return query.has(side) && query.number(side) < 1;
  }
}
