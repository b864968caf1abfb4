package dev.deliverysdk.spring;

/** A bean that gives the key for published content, in place of {@code secure-api-key}. */
@FunctionalInterface
public interface SecureApiKey {
  /** The key as it is now. It is asked for every request to the API, so it must not block. */
  String current();
}
