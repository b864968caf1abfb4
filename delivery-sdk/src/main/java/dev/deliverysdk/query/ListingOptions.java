package dev.deliverysdk.query;

import dev.deliverysdk.internal.wire.Request;
import java.util.Collection;
import java.util.List;

/**
 * The options of queries for many content items.
 *
 * @param <Q> the kind of query, which each method returns
 */
public sealed interface ListingOptions<Q> extends ContentOptions<Q> permits FeedQuery, ItemsQuery {
  /** Keeps the items that pass all these filters, and any given earlier. */
  default Q where(Filter... filters) {
    return where(List.of(filters));
  }

  /** Keeps the items that pass all these filters, and any given earlier. */
  default Q where(Collection<Filter> filters) {
    return Edits.apply(this, request -> Edits.filters(request, filters));
  }

  /** Sorts by one field, as the API allows no more. The default is by codename. */
  default Q orderBy(Order order) {
    return Edits.apply(this, request -> Edits.order(request, order));
  }

  /** Keeps archived items, which a preview client otherwise leaves out of listings. */
  default Q includeArchived() {
    return Edits.apply(this, request -> request.with(Request.Flag.INCLUDE_ARCHIVED));
  }

  /** Asks for a language by codename, and leaves out the items that are not translated to it. */
  default Q languageWithoutFallbacks(String codename) {
    return Edits.apply(
        this, request -> Edits.language(request, codename).with(Edits.ONLY_LANGUAGE, codename));
  }
}
