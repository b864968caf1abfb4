package dev.deliverysdk.testkit;

import org.jspecify.annotations.Nullable;

/** What the builder decided about how the API behaves. */
record Settings(
    String environmentId,
    @Nullable String secureKey,
    @Nullable String previewKey,
    int pageSize,
    boolean linkedItemsFallBack) {
  @Override
  public String toString() {
    return "Settings[" + environmentId + "]";
  }
}
