package dev.deliverysdk.internal.mapping;

/**
 * A value that may lead to other items, and so is written through a {@link JsonTree}. It names a
 * serializer for each line of Jackson, so most results need no module. Java ignores an annotation
 * whose class is absent, so Jackson 3 is needed only by those who use it.
 */
@com.fasterxml.jackson.databind.annotation.JsonSerialize(using = Jackson2Serializer.class)
@tools.jackson.databind.annotation.JsonSerialize(using = Jackson3Serializer.class)
interface JsonWritable {

  <E extends Exception> void writeTo(JsonTree tree, JsonTree.Output<E> output) throws E;

  /** What stands in for it where a mapper adds a type ID, as a JSON cache does to read it back. */
  default Object asPlainValue() {
    throw new IllegalStateException(
        "Linked content cannot be written with a type ID of its own, since its JSON cannot be read back. To store it, use Java serialization.");
  }

  /** Whether a mapper that leaves out empty values should leave out this one. */
  default boolean isEmpty() {
    return false;
  }
}
