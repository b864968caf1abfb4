package dev.deliverysdk.internal.wire;

import java.util.ServiceLoader;

/**
 * Gives what rich text is written as in JSON. It is a service, because the package that parses rich
 * text depends on the one that holds it.
 */
public interface JsonForm {
  Object of(Object richText);

  static JsonForm load() {
    return ServiceLoader.load(JsonForm.class, JsonForm.class.getClassLoader())
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalStateException(
                    "Cannot write rich text as JSON. Keep META-INF/services/%s in a repackaged jar."
                        .formatted(JsonForm.class.getName())));
  }
}
