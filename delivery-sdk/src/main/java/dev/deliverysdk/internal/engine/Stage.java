package dev.deliverysdk.internal.engine;

import dev.deliverysdk.internal.mapping.Decoder;
import dev.deliverysdk.internal.wire.Request;
import java.util.concurrent.CompletableFuture;

/**
 * One link of the chain that every request goes through. A stage holds the next stage and its own
 * state, and nothing else.
 *
 * <p>It is called in the call's serial executor, and completes its future there. To wait for
 * anything else it uses {@link CallScope#await}, so a deadline or a cancellation reaches it as a
 * failure like any other. A failure that has a {@code stopReason} is final.
 */
public interface Stage {
  <V> CompletableFuture<Fetched<V>> fetch(Request request, Decoder<V> decoder, CallScope call);
}
