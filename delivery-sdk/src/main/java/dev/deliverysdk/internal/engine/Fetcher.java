package dev.deliverysdk.internal.engine;

import dev.deliverysdk.internal.mapping.Decoder;
import dev.deliverysdk.internal.wire.Request;
import java.util.concurrent.CompletableFuture;

/**
 * What one call offers to its query. All fetches share the call's deadline, and complete one at a
 * time.
 */
public interface Fetcher {
  /**
   * Sends a request down the client's chain of stages.
   *
   * @throws IllegalArgumentException if the request cannot be sent
   */
  <V> CompletableFuture<Fetched<V>> fetch(Request request, Decoder<V> decoder);

  /** How many more characters the request's URL may have. */
  int room(Request request);

  /** Whether a cache will work out {@link Fetched#tags()} for the request. */
  default boolean fillsTags(Request request) {
    return false;
  }
}
