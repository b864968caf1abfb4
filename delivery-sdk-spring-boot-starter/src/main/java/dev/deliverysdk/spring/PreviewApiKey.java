package dev.deliverysdk.spring;

/** A bean that gives the key for drafts, in place of {@code preview-api-key}. */
@FunctionalInterface
public interface PreviewApiKey {
  /** The key as it is now. It is asked for every request to the API, so it must not block. */
  String current();
}
