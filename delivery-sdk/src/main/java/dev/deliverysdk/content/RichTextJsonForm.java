package dev.deliverysdk.content;

/**
 * Gives what Jackson writes for {@link RichText}. It is a service, because the package that parses
 * rich text depends on this one, and the SDK provides it. An application that wants another form
 * registers a serializer for {@code RichText} with its mapper instead.
 */
public interface RichTextJsonForm {
  /** A value that Jackson can write. */
  Object of(RichText text);
}
