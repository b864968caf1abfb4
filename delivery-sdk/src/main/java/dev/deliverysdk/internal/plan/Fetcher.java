package dev.deliverysdk.internal.plan;

import dev.deliverysdk.internal.wire.Pair;
import dev.deliverysdk.internal.wire.Request;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** What one call offers to its query. All fetches share the call's deadline. */
public abstract class Fetcher {
  /**
   * Gets a decoded reply, with retries.
   *
   * @throws IllegalArgumentException if the request cannot be sent
   */
  public abstract <V> CompletableFuture<V> fetch(Request request, Decoder<V> decoder);

  /** How many more characters the request's URL may have. */
  public abstract int room(Request request);

  /** How many attempts the call has made so far. */
  public abstract int attempts();

  /** The headers of the call's latest reply. */
  public abstract List<Pair> headers();

  protected final <R> CompletableFuture<R> run(Operation<R> operation) {
    return operation.start(this);
  }
}
