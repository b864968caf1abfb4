package dev.deliverysdk.query;

import dev.deliverysdk.DeliveryApiException;
import dev.deliverysdk.internal.engine.Fetched;
import dev.deliverysdk.internal.engine.Fetcher;
import dev.deliverysdk.internal.mapping.Decoder;
import dev.deliverysdk.internal.wire.Pair;
import dev.deliverysdk.internal.wire.Request;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/** Sums up how the responses of one call were obtained, for {@link Query#withResponse()}. */
final class RecordingFetcher implements Fetcher {
  private final Fetcher fetcher;
  private Map<String, List<String>> headers = Map.of();
  private int attempts;
  private boolean anyStale;
  private boolean anyCached;
  private boolean anyFetched;

  RecordingFetcher(Fetcher fetcher) {
    this.fetcher = fetcher;
  }

  @Override
  public <V> CompletableFuture<Fetched<V>> fetch(Request request, Decoder<V> decoder) {
    return fetcher.fetch(request, decoder).whenComplete(this::record);
  }

  @Override
  public int room(Request request) {
    return fetcher.room(request);
  }

  <R> DeliveryResponse<R> responseOf(R value) {
    return new DeliveryResponse<>(value, attempts, headers, anyStale, anyCached && !anyFetched);
  }

  /** An error reply counts too, since a query may make a result of it, as {@code optional} does. */
  private void record(@Nullable Fetched<?> fetched, @Nullable Throwable failure) {
    Throwable cause = failure instanceof CompletionException ? failure.getCause() : failure;
    if (fetched != null) {
      anyStale |= fetched.stale();
      add(Pair.byName(fetched.headers()), fetched.attempts(), fetched.fromCache());
    } else if (cause instanceof DeliveryApiException error) {
      add(error.headers(), error.attempts(), error.attempts() == 0);
    }
  }

  private void add(Map<String, List<String>> latest, int more, boolean fromCache) {
    headers = latest;
    attempts += more;
    anyCached |= fromCache;
    anyFetched |= !fromCache;
  }
}
