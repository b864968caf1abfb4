package dev.deliverysdk.query;

import dev.deliverysdk.internal.mapping.Model;
import dev.deliverysdk.internal.wire.Request;

/**
 * A query for every matching item in one language: the only listing that the API guarantees to be
 * complete. It brings components but no linked items, so those are all {@code missing()}.
 *
 * <p>The server sizes the pages, and one may be empty and still have a next. The client's cache is
 * used only if the query has {@link #cacheFor}.
 */
public final class FeedQuery<T> extends ListingQuery<T, FeedQuery<T>>
    implements ListingOptions<FeedQuery<T>> {
  FeedQuery(Request request, Paging<T> paging) {
    super(request, paging);
  }

  /** Goes on from a saved {@link Page#continuation()}. The query must be otherwise the same. */
  public FeedQuery<T> resumeFrom(String continuation) {
    return with(Edits.continuation(request, continuation));
  }

  @Override
  public FeedQuery<T> onlyModelElements() {
    return with(Edits.keepOnly(request, Model.of(paging.type()).ownElements()));
  }

  @Override
  FeedQuery<T> with(Request changed, PageRange range) {
    return new FeedQuery<>(changed, paging.with(range));
  }
}
