package dev.deliverysdk.internal.plan;

import dev.deliverysdk.internal.wire.Pair;
import dev.deliverysdk.internal.wire.Request;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** What one call offers to its query. All fetches share the call's deadline. */
public abstract class Fetcher {
  /**
   * Gets a decoded reply, from the cache or with retries.
   *
   * @throws IllegalArgumentException if the request cannot be sent
   */
  public abstract <V> CompletableFuture<V> fetch(Request request, Decoder<V> decoder);

  /** How many more characters the request's URL may have. */
  public abstract int room(Request request);

  /** How many attempts the call has made so far. */
  public abstract int attempts();

  /** Where the call's responses have come from so far. */
  public abstract Origin origin();

  /**
   * Sums up the responses of a call.
   *
   * @param headers those of the latest
   * @param stale whether any was outdated at the CDN, or expired in the cache
   * @param fromCache whether the cache had them all
   */
  public record Origin(List<Pair> headers, boolean stale, boolean fromCache) {}

  protected final <R> CompletableFuture<R> run(Operation<R> operation) {
    return operation.start(this);
  }
}
