package dev.deliverysdk.internal.cache;

import dev.deliverysdk.DeliveryException;
import dev.deliverysdk.DeliveryMappingException;
import dev.deliverysdk.cache.store.SharedStore;
import dev.deliverysdk.internal.wire.Reply;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The cache's side of one fetch: a look in the shared store, and a new entry at the end. */
public final class Fill<V> {
  private static final Logger LOG = LoggerFactory.getLogger("dev.deliverysdk.cache");

  /** A larger response would hold up the others on the store's connection. */
  private static final long MAX_SHARED_BYTES = 8L * 1024 * 1024;

  private final ContentCache cache;
  private final Key<V> key;
  private final Ticket ticket;
  private final Duration lifetime;
  private SharedStore.@Nullable Slot slot;

  /** Must be made before anything is asked of the store or the API. */
  public Fill(ContentCache cache, Key<V> key) {
    this.cache = cache;
    this.key = key;
    this.ticket = new Ticket(cache.epoch(), System.nanoTime());
    Duration own = key.request().cacheLifetime();
    this.lifetime = own == null ? cache.settings().lifetime() : own;
  }

  /** Whether nothing was invalidated since this began, so that a new caller may share it. */
  public boolean isCurrent() {
    return ticket.epoch() == cache.epoch();
  }

  /**
   * The CDN keeps an outdated copy until somebody asks, however long ago the change was. Only an
   * entry that has outlived all known changes rules that out, and a store may know of more.
   */
  public boolean cdnMayBeOutdated() {
    Entry<V> old = cache.get(key);
    return cache.settings().store() != null
        || (old == null ? ticket.epoch() > 0 : old.isOutdated());
  }

  public long nanosRunning() {
    return System.nanoTime() - ticket.takenAt();
  }

  /** Looks in the store, if there is one. Goes on in the executor, and never fails. */
  public CompletableFuture<?> lookUp(Executor executor) {
    SharedStore store = cache.settings().store();
    if (store == null) {
      return CompletableFuture.completedFuture(null);
    }
    return CompletableFuture.completedFuture(
            StoredReplies.key(key.scope().environment(), key.request(), lifetime))
        .thenCompose(store::lookUp)
        .handleAsync(
            (found, failure) -> {
              if (failure != null) {
                cache.counters().storeFailures.increment();
                LOG.debug("{}: the shared store did not answer", key.request(), failure);
              }
              slot = found;
              return null;
            },
            executor);
  }

  /**
   * Makes an entry of what the look-up found, if that is of use.
   *
   * @param renewing whether a response that is itself due for a refresh is of no use
   */
  public Optional<Entry<V>> fromStore(boolean renewing, Function<Reply, V> decoder) {
    SharedStore.Value stored = slot == null ? null : slot.value().orElse(null);
    long left = stored == null ? 0 : stored.lifetime().toNanos();
    if (stored == null || (renewing && left <= Entry.REFRESH_SHARE * lifetime.toNanos())) {
      return Optional.empty();
    }
    try {
      Reply reply = StoredReplies.read(stored.bytes());
      Dependencies found = Dependencies.of(key.request(), reply.body());
      Entry<V> entry = keep(decoder.apply(reply), reply, found, left);
      cache.counters().storeHits.increment();
      return Optional.of(entry);
    } catch (IOException | DeliveryException e) {
      cache.counters().storeFailures.increment();
      LOG.warn("{}: the stored response is of no use, so the API is asked", key.request());
      return Optional.empty();
    }
  }

  /** Makes an entry of the API's reply, and shares the reply unless the CDN knows a newer one. */
  public Entry<V> fromApi(V value, Reply reply) {
    Dependencies found;
    try {
      found = Dependencies.of(key.request(), reply.body());
      if (slot != null && !reply.isOutdated() && found.bodyBytes() <= MAX_SHARED_BYTES) {
        share(slot, new SharedStore.Value(StoredReplies.write(reply), lifetime), found.tags());
      }
    } catch (IOException e) {
      throw new DeliveryMappingException("The reply to " + key.request() + " is not JSON.", null);
    }
    long freshFor = lifetime.toNanos();
    return keep(
        value,
        reply,
        found,
        reply.isOutdated() ? Math.min(freshFor, ContentCache.BRIEF) : freshFor);
  }

  /** Drops the response from memory and from the store, where the next miss would find it. */
  public void discard() {
    cache.remove(key);
    if (slot != null && slot.value().isPresent()) {
      share(slot, new SharedStore.Value(ByteBuffer.allocate(0), Duration.ZERO), List.of());
    }
  }

  private void share(SharedStore.Slot place, SharedStore.Value value, List<String> tags) {
    try {
      place.fill(value, tags);
    } catch (RuntimeException e) {
      cache.counters().storeFailures.increment();
      LOG.warn("{}: the shared store refused the response", key.request(), e);
    }
  }

  private Entry<V> keep(V value, Reply reply, Dependencies found, long freshFor) {
    Entry<V> entry = new Entry<>(value, reply, found, ticket, freshFor, lifetime.toNanos());
    cache.put(key, entry);
    if (isCurrent() && !reply.isOutdated()) {
      cache.saw(key.scope().environment().id(), found, ticket);
    }
    return entry;
  }
}
