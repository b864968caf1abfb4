package dev.deliverysdk.query;

import dev.deliverysdk.internal.mapping.Projection;
import java.util.Collection;
import java.util.List;

/**
 * The options of queries for content items.
 *
 * @param <Q> the kind of query, which each method returns
 */
public sealed interface ContentOptions<Q> extends RequestOptions<Q>
    permits ItemQuery, ListingOptions {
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
   * loses nothing within the query's depth. Replaces any earlier projection.
   *
   * <p>All elements are kept if links or rich text could bring items of any type, which in a feed
   * they cannot, or if the list would take half the URL. An item beyond the depth that came along
   * only because an unused element links it is now missing.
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
