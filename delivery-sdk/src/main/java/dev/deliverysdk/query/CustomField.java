package dev.deliverysdk.query;

/** A custom element, which is compared as text unless it is taken {@link #asList() as a list}. */
public final class CustomField extends ScalarField<String> {
  CustomField(String property) {
    super(property);
  }

  /** The same element, for when its value is a JSON array of strings. */
  public ListField asList() {
    return new ListField(property);
  }
}
