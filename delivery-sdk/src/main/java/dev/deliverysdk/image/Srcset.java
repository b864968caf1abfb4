package dev.deliverysdk.image;

import static java.util.stream.Collectors.joining;

import java.util.OptionalInt;
import java.util.stream.IntStream;

/** Lists one picture in several widths, each of which is the width that the service will send. */
final class Srcset {
  private final SourceImage original;
  private final QueryString query;

  /** Whether the requested width and height decide the shape, and not the source. */
  private final boolean fixedShape;

  Srcset(SourceImage original, QueryString query) {
    this.original = original;
    this.query = query;
    this.fixedShape = query.hasBothSidesInPixels() && query.get("fit").matches("crop|scale");
  }

  String of(int[] widths) {
    if (!original.isTransformable()) {
      return candidate(original.url());
    }
    int widest = widest();
    return IntStream.of(widths)
        .map(width -> Math.min(width, widest))
        .sorted()
        .distinct()
        .mapToObj(width -> candidate(original.urlWith(resized(width))) + " " + width + "w")
        .collect(joining(", "));
  }

  private QueryString resized(int width) {
    QueryString resized = query.without("dpr").with("w", width);
    return fixedShape
        ? resized.with("h", Math.max(1, Math.round(width * query.number("h") / query.number("w"))))
        : resized.without("h");
  }

  private int widest() {
    double width = sourceSide(original.width(), 0);
    double height = sourceSide(original.height(), 1);
    double widest = Math.min(width, ServiceLimits.MAX_SIDE);
    double tallest = Math.min(height, ServiceLimits.MAX_SIDE);
    if (fixedShape) {
      widest = Math.min(widest, tallest * query.number("w") / query.number("h"));
    } else if (Double.isFinite(height)) {
      widest = Math.min(widest, tallest * width / height);
    }
    return Math.max(1, (int) widest);
  }

  /** A side of the region that is used, along axis 0 or 1; infinite if unknown. */
  private double sourceSide(OptionalInt side, int axis) {
    double whole = side.orElse(0) > 0 ? side.getAsInt() : reachOfCrops(axis);
    double length = pixels(query.number("rect", axis + 2), whole);
    if (length == 0 || Double.isInfinite(whole)) {
      return length == 0 ? whole : length;
    }
    return Math.max(1, Math.min(length, whole - pixels(query.number("rect", axis), whole)));
  }

  /**
   * A client's rendition preset hides the original's size, but that is at least as far as any crop
   * reaches. Infinite if the editor made none.
   */
  private double reachOfCrops(int axis) {
    double editors =
        original.renditions().values().stream()
            .mapToDouble(rendition -> reach(QueryString.parse(rendition.query()), axis))
            .max()
            .orElse(0);
    return editors == 0 ? Double.POSITIVE_INFINITY : Math.max(editors, reach(query, axis));
  }

  private static double reach(QueryString crop, int axis) {
    return crop.number("rect", axis) + crop.number("rect", axis + 2);
  }

  private static double pixels(double measure, double whole) {
    return measure > 0 && measure < 1 ? measure * whole : measure;
  }

  /** A space would end the URL. */
  private static String candidate(String url) {
    return url.replace(" ", "%20");
  }
}
