package dev.deliverysdk.query;

import java.time.Instant;
import java.util.regex.Pattern;

/**
 * The API stores a fraction with its zeros trimmed, and compares strings. Only a whole second with
 * no {@code Z} sorts before everything in that second, so every bound is built from those.
 */
final class LastModifiedField extends ScalarField<Instant> {
  private static final Pattern TRAILING_ZEROS = Pattern.compile("(\\.\\d*[1-9])0+Z");

  LastModifiedField() {
    super("system.last_modified");
  }

  @Override
  public Filter lt(Instant value) {
    return filter("[lt]", startOf(Values.secondAbove(value)));
  }

  @Override
  public Filter lte(Instant value) {
    return lt(Values.nextSecond(value));
  }

  @Override
  public Filter gt(Instant value) {
    return gte(value).and(neq(value));
  }

  @Override
  public Filter gte(Instant value) {
    return filter("[gte]", startOf(Values.secondBelow(value)));
  }

  @Override
  Filter between(Instant low, Instant high) {
    return gte(low).and(lte(high));
  }

  @Override
  String format(Instant value) {
    return TRAILING_ZEROS.matcher(Values.utc(value)).replaceFirst("$1Z");
  }

  @Override
  boolean isReversed(Instant low, Instant high) {
    return low.isAfter(high);
  }

  private static String startOf(Instant second) {
    return Values.utc(second).replace("Z", "");
  }
}
