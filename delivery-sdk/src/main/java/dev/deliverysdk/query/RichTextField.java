package dev.deliverysdk.query;

/** Rich text is never empty to the API, so emptiness is a comparison with its empty markup. */
final class RichTextField extends ScalarField<String> {
  private static final String EMPTY = "<p><br></p>";

  RichTextField(String property) {
    super(property);
  }

  @Override
  public Filter isEmpty() {
    return eq(EMPTY);
  }

  @Override
  public Filter isNotEmpty() {
    return neq(EMPTY);
  }
}
