package dev.deliverysdk.query;

/** A field that holds a string. */
final class TextField extends ScalarField<String> {
  TextField(String property) {
    super(property);
  }
}
