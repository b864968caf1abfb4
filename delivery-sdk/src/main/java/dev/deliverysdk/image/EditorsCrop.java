package dev.deliverysdk.image;

/**
 * Combines a rendition, which an editor can add or remove at any time, with the transformations
 * that the code chose. So it never refuses: the result is a valid request in either case.
 */
final class EditorsCrop {
  private EditorsCrop() {}

  /** The rendition is empty if the asset has none. */
  static QueryString apply(QueryString rendition, QueryString chosen) {
    if (chosen.has("rect") || chosen.has("crop")) {
      return withoutIdleSizing(chosen);
    }
    // The rendition's other side would hold a larger size back.
    QueryString merged = (chosen.hasSize() ? rendition.without("w", "h") : rendition).with(chosen);
    boolean cropsTwice = merged.has("rect") && merged.get("fit").equals("crop");
    return withoutIdleSizing(cropsTwice ? narrowed(merged) : merged);
  }

  /** The service cannot crop a region, so this asks for the part of it that has the right shape. */
  private static QueryString narrowed(QueryString query) {
    QueryString clipped = query.with("fit", "clip");
    double width = query.number("rect", 2);
    double height = query.number("rect", 3);
    if (!query.hasBothSidesInPixels() || width < 1 || height < 1) {
      return clipped;
    }
    double shape = query.number("w") / query.number("h");
    long newWidth = Math.max(1, Math.round(Math.min(width, height * shape)));
    long newHeight = Math.max(1, Math.round(Math.min(height, width / shape)));
    long x = Math.round(query.number("rect", 0) + (width - newWidth) / 2);
    long y = Math.round(query.number("rect", 1) + (height - newHeight) / 2);
    return clipped.with("rect", x + "," + y + "," + newWidth + "," + newHeight);
  }

  /**
   * A pixel ratio and a fit were allowed for the sake of the rendition's size, which may be gone.
   */
  private static QueryString withoutIdleSizing(QueryString query) {
    if (query.hasSize()) {
      return query;
    }
    return query.has("crop") ? query.without("dpr") : query.without("dpr", "fit");
  }
}
