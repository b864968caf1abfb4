package dev.deliverysdk.query;

import dev.deliverysdk.internal.mapping.Projection;
import java.util.Collection;
import java.util.List;

/**
 * The options of queries for content items.
 *
 * @param <Q> the kind of query, which each method returns
 */
public interface ContentOptions<Q> extends RequestOptions<Q> {
  /** Asks for a language by codename. An untranslated item comes in a fallback language. */
  default Q language(String codename) {
    return Edits.apply(this, request -> Edits.language(request, codename));
  }

  /** Keeps only these elements, in linked items too. Replaces any earlier projection. */
  default Q elements(String... codenames) {
    return elements(List.of(codenames));
  }

  /** Keeps only these elements, in linked items too. Replaces any earlier projection. */
  default Q elements(Collection<String> codenames) {
    return Edits.apply(this, request -> Edits.projection(request, Projection.KEEP, codenames));
  }

  /**
   * Keeps only the elements that the model and the models it links to use, which saves bytes and
   * changes no result. Where links or rich text could bring items of any type, all elements may be
   * shown, so all are kept. Replaces any earlier projection.
   */
  Q onlyModelElements();

  /** Drops these elements, in linked items too. Replaces any earlier projection. */
  default Q excludeElements(String... codenames) {
    return excludeElements(List.of(codenames));
  }

  /** Drops these elements, in linked items too. Replaces any earlier projection. */
  default Q excludeElements(Collection<String> codenames) {
    return Edits.apply(this, request -> Edits.projection(request, Projection.DROP, codenames));
  }
}
