package dev.deliverysdk.query;

import dev.deliverysdk.internal.engine.Fetched;
import dev.deliverysdk.internal.engine.Fetcher;
import dev.deliverysdk.internal.mapping.Listing;
import dev.deliverysdk.internal.wire.Request;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;

/**
 * A listing whose pages the server sizes and links by token. A page may be empty and still have a
 * next. The API has no limit for these, so {@link #limit} cuts the result after it arrives.
 *
 * @param <Q> the kind of query, which each method returns
 */
public abstract sealed class TokenQuery<T, Q extends TokenQuery<T, Q>> extends PagedQuery<T>
    implements RequestOptions<Q> permits FeedQuery, UsedInQuery {
  TokenQuery(Request request, Window window) {
    super(request, window);
  }

  @Override
  public final Q limit(int count) {
    return with(request, window.withLimit(count));
  }

  /** Goes on from a saved {@link Page#continuation()}. The query must be otherwise the same. */
  public final Q resumeFrom(String continuation) {
    return with(Edits.continuation(request, continuation), window);
  }

  @Override
  abstract Q with(Request changed, Window wanted);

  @Override
  final CompletableFuture<Page<T>> run(Fetcher fetcher) {
    return fetcher.fetch(request, decoder()).thenApply(Fetched::value).thenApply(this::page);
  }

  private Page<T> page(Listing<T> listing) {
    List<T> items = listing.items();
    if (items.size() > window.limit()) {
      // No token: resuming from the server's would skip what was cut off.
      return Page.of(items.subList(0, window.limit()));
    }
    Optional<PagedQuery<T>> next =
        listing
            .continuation()
            .flatMap(
                token ->
                    window.rest(items.size()).map(rest -> with(request, rest).resumeFrom(token)));
    return new Page<>(items, next, OptionalInt.empty(), listing.continuation());
  }
}
