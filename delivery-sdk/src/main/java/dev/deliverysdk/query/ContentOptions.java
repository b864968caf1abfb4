package dev.deliverysdk.query;

import dev.deliverysdk.internal.mapping.Projection;
import dev.deliverysdk.internal.wire.Request;
import java.util.Collection;
import java.util.List;

/**
 * The options of queries for content items.
 *
 * @param <Q> the kind of query, which each method returns
 */
public sealed interface ContentOptions<Q> permits ItemQuery, ListingOptions {
  /** Asks for a language by codename. An untranslated item comes in a fallback language. */
  default Q language(String codename) {
    return Edits.apply(this, request -> Edits.language(request, codename));
  }

  /**
   * Leaves out the items that don't fit their model, linked ones too, where by default one of them
   * fails the call. Each is reported with its reason in {@link Page#skipped()} and {@link
   * DeliveryResponse#skipped()}, and a stream logs it. It still counts towards a {@code skip} or a
   * {@code limit}. The one item that {@link Query#item} asks for cannot be left out, and still
   * fails.
   */
  default Q skipUnfitItems() {
    return Edits.apply(this, request -> request.with(Request.Flag.SKIP_UNFIT_ITEMS));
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
