package dev.deliverysdk.query;

import dev.deliverysdk.internal.engine.Fetcher;
import dev.deliverysdk.internal.mapping.Decoder;
import dev.deliverysdk.internal.mapping.Listing;
import dev.deliverysdk.internal.wire.Request;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** A query for a listing. Fetching it gives one {@link Page}; streaming it gives all its items. */
public abstract class PagedQuery<T> extends Query<Page<T>> {
  final Window window;

  PagedQuery(Request request, Window window) {
    super(request);
    this.window = window;
  }

  /**
   * Asks for at most this many in all, whether fetched or streamed. By default there is no limit.
   */
  public abstract PagedQuery<T> limit(int count);

  /**
   * Gives the first page of a stream: following {@link Page#next()} from it yields what the stream
   * would, in requests of bounded size, and ends at the {@link #limit}.
   */
  public final PagedQuery<T> inPages() {
    return with(request, window.paged());
  }

  /** Gives the first match, if there is one. */
  public final Query<Optional<T>> first() {
    return new Variation<>(this, "first", limit(1)::firstItem);
  }

  abstract Decoder<Listing<T>> decoder();

  abstract PagedQuery<T> with(Request changed, Window wanted);

  @Override
  final PagedQuery<T> with(Request changed) {
    return with(changed, window);
  }

  @Override
  final Object details() {
    return List.of(window, decoder());
  }

  private CompletableFuture<Optional<T>> firstItem(Fetcher fetcher) {
    return run(fetcher)
        .thenCompose(
            page ->
                page.items().isEmpty() && page.next().isPresent()
                    ? page.next().get().firstItem(fetcher)
                    : CompletableFuture.completedFuture(page.items().stream().findFirst()));
  }
}
