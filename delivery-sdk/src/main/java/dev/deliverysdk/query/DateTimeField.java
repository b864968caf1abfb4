package dev.deliverysdk.query;

import java.time.Instant;

/**
 * The API stores whole seconds and compares them as strings, where a fraction sorts before {@code
 * Z}. So a bound moves to the whole second that selects the same items.
 */
final class DateTimeField extends ScalarField<Instant> {
  DateTimeField(String property) {
    super(property);
  }

  @Override
  public Filter lt(Instant value) {
    return super.lt(Values.secondAbove(value));
  }

  @Override
  public Filter lte(Instant value) {
    return super.lte(Values.secondBelow(value));
  }

  @Override
  public Filter gt(Instant value) {
    return super.gt(Values.secondBelow(value));
  }

  @Override
  public Filter gte(Instant value) {
    return super.gte(Values.secondAbove(value));
  }

  @Override
  Filter between(Instant low, Instant high) {
    Instant first = Values.secondAbove(low);
    Instant last = Values.secondBelow(high);
    return first.isAfter(last) ? gte(low).and(lte(high)) : super.between(first, last);
  }

  @Override
  String format(Instant value) {
    return Values.utc(value);
  }

  @Override
  boolean isReversed(Instant low, Instant high) {
    return low.isAfter(high);
  }
}
