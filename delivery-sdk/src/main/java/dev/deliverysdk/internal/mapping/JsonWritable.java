package dev.deliverysdk.internal.mapping;

/**
 * A value that may lead to other items, and so is written through a {@link JsonTree}. It names a
 * serializer for each line of Jackson, so an application's mapper needs no module. Java ignores an
 * annotation whose class is absent, so Jackson 3 is needed only by those who use it.
 */
@com.fasterxml.jackson.databind.annotation.JsonSerialize(using = Jackson2Serializer.class)
@tools.jackson.databind.annotation.JsonSerialize(using = Jackson3Serializer.class)
interface JsonWritable {
  /** Type IDs are for reading JSON back, as a JSON cache would, and references would be lost. */
  String NO_TYPE_IDS =
      "Linked content cannot be written with a type ID of its own, since its JSON cannot be read back. To store it, use Java serialization.";

  <E extends Exception> void writeTo(JsonTree tree, JsonTree.Output<E> output) throws E;

  /** Whether a mapper that leaves out empty values should leave out this one. */
  default boolean isEmpty() {
    return false;
  }
}
