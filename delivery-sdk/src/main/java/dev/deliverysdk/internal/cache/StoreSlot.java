package dev.deliverysdk.internal.cache;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.deliverysdk.DeliveryException;
import dev.deliverysdk.cache.store.SharedStore;
import dev.deliverysdk.internal.engine.CallScope;
import dev.deliverysdk.internal.engine.Futures;
import dev.deliverysdk.internal.mapping.Tagged;
import dev.deliverysdk.internal.wire.Reply;
import dev.deliverysdk.internal.wire.Request;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One response's place in the shared store, as a fetch found it. With no store, or one that fails,
 * it is empty and takes nothing.
 */
final class StoreSlot {
  private static final Logger LOG = LoggerFactory.getLogger("dev.deliverysdk.cache");

  /** A larger response would hold up the others on the store's connection. */
  private static final int MAX_SHARED_BYTES = 8 * 1024 * 1024;

  private final Counters counters;
  private final Request request;
  private final String digest;
  private final SharedStore.@Nullable Slot slot;

  private StoreSlot(
      Counters counters, Request request, String digest, SharedStore.@Nullable Slot slot) {
    this.counters = counters;
    this.request = request;
    this.digest = digest;
    this.slot = slot;
  }

  static CompletableFuture<StoreSlot> lookUp(ContentCache cache, Key<?> key, CallScope call) {
    String digest =
        StoredReplies.key(key.scope().environment(), key.request(), cache.lifetime(key));
    SharedStore store = cache.settings().store();
    CompletableFuture<SharedStore.@Nullable Slot> found =
        store == null ? completedFuture(null) : Futures.catching(() -> store.lookUp(digest));
    return call.await(
        found.handle(
            (slot, failure) -> {
              if (failure != null) {
                cache.counters().storeFailures.increment();
                LOG.debug("{}: the shared store did not answer", key.request(), failure);
              }
              return new StoreSlot(cache.counters(), key.request(), digest, slot);
            }),
        "the shared store");
  }

  /** The tag by which just this response is withdrawn, on every instance. */
  String tag() {
    return "response:" + digest;
  }

  Optional<SharedStore.Value> value() {
    return slot == null ? Optional.empty() : slot.value();
  }

  <T> Optional<T> read(SharedStore.Value stored, Function<Reply, T> decoder) {
    try {
      T decoded = decoder.apply(StoredReplies.read(stored.bytes()));
      counters.storeHits.increment();
      return Optional.of(decoded);
    } catch (IOException | DeliveryException e) {
      counters.storeFailures.increment();
      LOG.warn("{}: the stored response is of no use, so the API is asked", request);
      return Optional.empty();
    }
  }

  void fill(Tagged<?> response, Duration lifetime) {
    if (slot == null) {
      return;
    }
    try {
      ByteBuffer bytes = StoredReplies.write(response.reply(), MAX_SHARED_BYTES + 1);
      if (bytes.remaining() <= MAX_SHARED_BYTES) {
        slot.fill(
            new SharedStore.Value(bytes, lifetime),
            Stream.concat(response.dependencies().tags().stream(), Stream.of(tag())).toList());
      }
    } catch (IOException | RuntimeException e) {
      counters.storeFailures.increment();
      LOG.warn("{}: the shared store refused the response", request, e);
    }
  }

  /** A value that an older version stored lacks the {@link #tag}, and so has to be removed. */
  void empty() {
    if (slot != null && slot.value().isPresent()) {
      slot.fill(new SharedStore.Value(ByteBuffer.allocate(0), Duration.ZERO), List.of());
    }
  }
}
