package dev.deliverysdk.query;

import dev.deliverysdk.StopReason;
import dev.deliverysdk.internal.engine.Fetched;
import dev.deliverysdk.internal.engine.Fetcher;
import dev.deliverysdk.internal.mapping.Listing;
import dev.deliverysdk.internal.mapping.RawDecoder;
import dev.deliverysdk.internal.mapping.ResponseDecoder;
import dev.deliverysdk.internal.mapping.SyncDecoder;
import dev.deliverysdk.internal.wire.Request;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** The plans that take a few lines. {@link Paging} and {@link CodenameLookup} are the others. */
final class Plans {
  private Plans() {}

  /** One item, type, element or taxonomy group. */
  record One<T>(Class<T> type) implements Plan<T> {
    @Override
    public CompletableFuture<T> run(Request request, Fetcher fetcher) {
      return fetch(request, fetcher)
          .thenApply(
              fetched ->
                  valueOf(fetched)
                      .orElseThrow(
                          () ->
                              fetched
                                  .value()
                                  .misfit()
                                  .stopped(fetched.attempts(), StopReason.NOT_RETRYABLE)));
    }

    private CompletableFuture<Fetched<Listing<T>>> fetch(Request request, Fetcher fetcher) {
      return fetcher.fetch(request.checked(), new ResponseDecoder<>(type));
    }

    private Optional<T> valueOf(Fetched<Listing<T>> fetched) {
      return fetched.value().items().stream().findFirst();
    }

    @Override
    public String toString() {
      return type.getSimpleName();
    }
  }

  /** The same, or nothing if it is missing or of another type. */
  record OneIfPresent<T>(One<T> one) implements Plan<Optional<T>> {
    @Override
    public CompletableFuture<Optional<T>> run(Request request, Fetcher fetcher) {
      CompletableFuture<Optional<T>> missing = CompletableFuture.completedFuture(Optional.empty());
      return request.mayNameSomething()
          ? ApiError.NOT_FOUND.recover(
              one.fetch(request, fetcher).thenApply(one::valueOf), request, () -> missing)
          : missing;
    }

    @Override
    public String toString() {
      return "Optional<" + one + ">";
    }
  }

  /** One page of the Sync API. */
  record Sync() implements Plan<SyncPage> {
    @Override
    public CompletableFuture<SyncPage> run(Request request, Fetcher fetcher) {
      return fetcher
          .fetch(request, new SyncDecoder())
          .thenApply(fetched -> new SyncPage(fetched.value().changes(), fetched.value().token()));
    }

    @Override
    public String toString() {
      return "SyncPage";
    }
  }

  /** The body of the response, undecoded. */
  record RawJson() implements Plan<String> {
    @Override
    public CompletableFuture<String> run(Request request, Fetcher fetcher) {
      return fetcher.fetch(request.checked(), new RawDecoder()).thenApply(Fetched::value);
    }

    @Override
    public String toString() {
      return "JSON";
    }
  }

  /** Another plan's result, and how it was obtained. */
  record WithResponse<R>(Plan<R> plan) implements Plan<DeliveryResponse<R>> {
    @Override
    public CompletableFuture<DeliveryResponse<R>> run(Request request, Fetcher fetcher) {
      RecordingFetcher recording = new RecordingFetcher(fetcher);
      return plan.run(request, recording).thenApply(recording::responseOf);
    }

    @Override
    public Request firstRequest(Request request) {
      return plan.firstRequest(request);
    }

    @Override
    public String toString() {
      return "DeliveryResponse<" + plan + ">";
    }
  }

  /** The first entry of a listing. */
  record First<T>(Paging<T> paging) implements Plan<Optional<T>> {
    @Override
    public CompletableFuture<Optional<T>> run(Request request, Fetcher fetcher) {
      return paging.run(request, fetcher).thenCompose(page -> firstFrom(page, fetcher));
    }

    @Override
    public Request firstRequest(Request request) {
      return paging.firstRequest(request);
    }

    @Override
    public String toString() {
      return "the first of " + paging;
    }

    /** A feed's page may be empty, and so is one whose items were all left out as unfit. */
    private CompletableFuture<Optional<T>> firstFrom(Page<T> page, Fetcher fetcher) {
      if (!page.items().isEmpty() || page.next().isEmpty()) {
        return CompletableFuture.completedFuture(page.items().stream().findFirst());
      }
      return page.next()
          .get()
          .limit(PageRange.NO_LIMIT)
          .inPages()
          .run(fetcher)
          .thenCompose(next -> firstFrom(next, fetcher));
    }
  }
}
