package dev.deliverysdk.query;

/** Numbers go out with a dot, and with no grouping or exponent. */
final class NumberField extends ScalarField<Number> {
  NumberField(String property) {
    super(property);
  }

  @Override
  String format(Number value) {
    return Values.decimal(value).toPlainString();
  }

  @Override
  boolean isReversed(Number low, Number high) {
    return Values.decimal(low).compareTo(Values.decimal(high)) > 0;
  }
}
