package dev.deliverysdk.schema;

import java.io.Serializable;
import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/**
 * The elements that a kind of item has. An immutable value.
 *
 * @param elements by codename, in the order of the response; those of a snippet are named {@code
 *     <snippet>__<element>}
 */
public record ContentType(
    String id,
    String name,
    String codename,
    Instant lastModified,
    Map<String, ElementDefinition> elements)
    implements Serializable {
  /** Copies the elements. */
  public ContentType {
    elements = Collections.unmodifiableMap(new LinkedHashMap<>(elements));
  }

  /** The element with this codename, if the type has one. */
  public Optional<ElementDefinition> element(String codename) {
    return Optional.ofNullable(elements.get(codename));
  }
}
