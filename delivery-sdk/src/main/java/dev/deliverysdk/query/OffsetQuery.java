package dev.deliverysdk.query;

import dev.deliverysdk.DeliveryMappingException;
import dev.deliverysdk.internal.engine.Fetched;
import dev.deliverysdk.internal.engine.Fetcher;
import dev.deliverysdk.internal.mapping.Listing;
import dev.deliverysdk.internal.wire.Request;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * A listing that pages by position. Fetched with no limit, it asks for everything in one response.
 * With one, {@link Page#next()} asks for as many again.
 *
 * @param <Q> the kind of query, which each method returns
 */
public abstract sealed class OffsetQuery<T, Q extends OffsetQuery<T, Q>> extends PagedQuery<T>
    implements RequestOptions<Q> permits ItemsQuery, LanguagesQuery, TaxonomiesQuery, TypesQuery {
  /** No response holds more. It stands in for a limit, without which the API may ignore a skip. */
  private static final int MOST_ITEMS = 2000;

  OffsetQuery(Request request, Window window) {
    super(request, window);
  }

  /** Leaves out this many from the start. */
  public final Q skip(int count) {
    return with(request, window.withSkip(count));
  }

  @Override
  public final Q limit(int count) {
    return with(request, window.withLimit(count));
  }

  /**
   * Sets how many a stream asks for at a time. The default is 100. A stream halves it whenever a
   * page, with its linked items, would exceed the API's cap of 2,000 items.
   */
  public final Q pageSize(int count) {
    return with(request, window.withPageSize(count));
  }

  @Override
  abstract Q with(Request changed, Window wanted);

  @Override
  final CompletableFuture<Page<T>> run(Fetcher fetcher) {
    CompletableFuture<Page<T>> page =
        fetcher.fetch(firstRequest(), decoder()).thenApply(Fetched::value).thenApply(this::page);
    return window.inPages() && window.size() > 1
        ? ApiError.TOO_MANY_ITEMS.recover(page, () -> pageSize(window.size() / 2).run(fetcher))
        : page;
  }

  @Override
  final Request firstRequest() {
    if (window.size() == Window.NO_LIMIT && window.skip() == 0 && !window.inPages()) {
      return request;
    }
    Request skipping =
        window.skip() == 0 ? request : request.with("skip", Integer.toString(window.skip()));
    return skipping.with(
        "limit", Integer.toString(window.size() == Window.NO_LIMIT ? MOST_ITEMS : window.size()));
  }

  private Page<T> page(Listing<T> listing) {
    int count = listing.items().size();
    if (window.inPages() && count >= window.size() && !listing.pagination().stated()) {
      throw new DeliveryMappingException(
          "The reply to " + request + " does not say whether more pages follow.", null);
    }
    Optional<Window> next = Optional.empty();
    if (listing.pagination().hasMore()) {
      if (count == 0) {
        throw new DeliveryMappingException(
            "The reply to " + request + " is an empty page that promises more.", null);
      }
      next =
          window.inPages()
              ? window.rest(count)
              : Optional.of(window.withSkip(window.skip() + count));
    }
    return new Page<>(
        listing.items(),
        next.map(wanted -> with(request, wanted)),
        listing.pagination().totalCount(),
        Optional.empty());
  }
}
