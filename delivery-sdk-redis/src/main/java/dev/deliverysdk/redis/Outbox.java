package dev.deliverysdk.redis;

import dev.deliverysdk.cache.store.SharedStore;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** This instance's invalidations, kept until Redis has confirmed them. */
final class Outbox {
  /** Past this many, the one tag that covers everything takes their place. */
  private static final int MAX_TAGS = 20_000;

  private Batch filling = new Batch();
  private volatile CompletableFuture<@Nullable Void> delivered =
      CompletableFuture.completedFuture(null);

  /** Tags that travel together. */
  static final class Batch {
    final Set<String> tags = new HashSet<>();
    private final CompletableFuture<@Nullable Void> confirmed = new CompletableFuture<>();

    void confirm() {
      confirmed.complete(null);
    }
  }

  synchronized void add(Collection<String> tags) {
    filling.tags.addAll(tags);
    if (filling.tags.size() > MAX_TAGS) {
      filling.tags.clear();
      filling.tags.addAll(
          Set.of(SharedStore.EVERYTHING, SharedStore.WITHDRAWN + SharedStore.EVERYTHING));
    }
    delivered = filling.confirmed;
  }

  /** Completes once Redis has all that was added so far. */
  CompletableFuture<@Nullable Void> delivered() {
    return delivered;
  }

  /** Takes all there is, to be confirmed or put back before the next is taken. */
  synchronized Batch take() {
    Batch taken = filling;
    filling = new Batch();
    return taken;
  }

  synchronized void putBack(Batch batch, Throwable failure) {
    if (!batch.tags.isEmpty()) {
      add(batch.tags);
    }
    batch.confirmed.completeExceptionally(failure);
  }
}
