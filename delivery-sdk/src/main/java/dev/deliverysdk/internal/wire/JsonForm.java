package dev.deliverysdk.internal.wire;

/**
 * Gives what Jackson writes for rich text. It is a service, because the package that parses rich
 * text depends on the one that holds it.
 */
public interface JsonForm {
  Object of(Object richText);
}
