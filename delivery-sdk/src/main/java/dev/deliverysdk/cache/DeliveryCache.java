package dev.deliverysdk.cache;

import static java.util.Objects.requireNonNull;

import dev.deliverysdk.cache.store.SharedStore;
import dev.deliverysdk.content.ContentChange;
import dev.deliverysdk.internal.cache.CacheSettings;
import dev.deliverysdk.internal.cache.ContentCache;
import dev.deliverysdk.internal.cache.Counters;
import dev.deliverysdk.internal.cache.Invalidation;
import dev.deliverysdk.internal.engine.LimitedLog;
import dev.deliverysdk.internal.wire.Durations;
import dev.deliverysdk.internal.wire.Libraries;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps decoded results in memory, and fetches them again when their content changes.
 *
 * <pre>{@code
 * DeliveryCache cache = DeliveryCache.builder().expireAfter(Duration.ofMinutes(10)).build();
 * DeliveryClient client = DeliveryClient.builder().environmentId(id).cache(cache).build();
 * cache.invalidate(verifier.read(body, signature));
 * }</pre>
 *
 * <p>An entry that has expired, or that a change may have touched, is outdated. It is fetched
 * again, and stands in, marked stale, when that fails or has to wait. An entry is withdrawn, and
 * never served again, when an item that it holds is unpublished, or the API answers 401, 403 or
 * 404.
 *
 * <p>A cache is thread-safe and owns no thread. Several clients may share one: entries of different
 * environments, keys, headers or models never mix. All callers get the same result objects, so
 * models must not be mutated.
 */
public final class DeliveryCache {

  static {
    ContentCache.OF_DELIVERY_CACHE.provide(cache -> ((DeliveryCache) cache).content);
  }

  private final ContentCache content;
  private final LimitedLog log = new LimitedLog("dev.deliverysdk.cache");

  private DeliveryCache(ContentCache content) {
    this.content = content;
  }

  /** Starts a cache. Every setting has a default. */
  public static Builder builder() {
    return new Builder();
  }

  /**
   * Outdates all that these changes may have touched, and withdraws what holds an item that they
   * removed. Once this returns, no later call through this cache gets older content unless it is
   * marked stale, and none gets a removed item. With a {@link SharedStore}, this waits briefly for
   * the store to take the changes, and never fails on its account.
   */
  public void invalidate(Collection<? extends ContentChange> changes) {
    apply(Invalidation.of(changes));
  }

  /** See {@link #invalidate(Collection)}. */
  public void invalidate(ContentChange... changes) {
    invalidate(List.of(changes));
  }

  /** Withdraws everything, on every instance that shares the store. */
  public void invalidateAll() {
    apply(Invalidation.WITHDRAW_ALL);
  }

  /** What the cache has done so far. Cheap enough to call for each gauge. */
  public CacheStats stats() {
    Counters counters = content.counters();
    return new CacheStats(
        counters.hits.sum(),
        counters.misses.sum(),
        counters.staleHits.sum(),
        counters.storeHits.sum(),
        counters.storeFailures.sum(),
        counters.refreshes.sum(),
        counters.evictions.sum(),
        content.epoch(),
        content.size(),
        content.weight());
  }

  private void apply(Invalidation invalidation) {
    try {
      content.invalidate(invalidation).get();
    } catch (ExecutionException e) {
      log.warn("An invalidation has not reached the shared store yet: " + e.getMessage());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /**
   * Configures a cache. Not thread-safe. A bad value throws {@link IllegalArgumentException} where
   * it is given.
   */
  public static final class Builder {
    private static final long MAX_BYTES = 128L * 1024 * 1024;

    private Duration lifetime = Duration.ofMinutes(1);
    private Duration staleFor = Duration.ofDays(1);
    private Duration patience = Duration.ofSeconds(2);
    private long maxBytes = Math.min(MAX_BYTES, Runtime.getRuntime().maxMemory() / 16);
    private @Nullable Duration syncInterval;
    private @Nullable SharedStore store;
    private LongSupplier ticker = System::nanoTime;

    private Builder() {}

    /**
     * Sets how long an entry is served without asking the API. The default is 1 minute, which suits
     * a cache that hears of no changes. With webhooks or {@link #followSync}, it can be hours.
     */
    public Builder expireAfter(Duration lifetime) {
      this.lifetime = Durations.positive("expireAfter", lifetime);
      return this;
    }

    /**
     * Sets how long past its expiry an entry may still stand in. The default is 1 day. With zero,
     * no outdated entry is ever served.
     */
    public Builder serveStaleFor(Duration duration) {
      this.staleFor = duration.isZero() ? duration : Durations.positive("serveStaleFor", duration);
      return this;
    }

    /**
     * Sets how long the API may stay silent before an outdated entry stands in. The default is 2 s,
     * and it is never more than half of what is left of the call's timeout. After a failed attempt,
     * the entry stands in at once.
     */
    public Builder patience(Duration duration) {
      this.patience = Durations.positive("patience", duration);
      return this;
    }

    /**
     * Bounds the entries by an estimate of their heap, which is at least the size of their JSON.
     * The default is 128 MiB, or a sixteenth of the heap if that is less.
     */
    public Builder maxBytes(long bytes) {
      if (bytes <= 0) {
        throw new IllegalArgumentException("maxBytes must be positive, but is " + bytes + ".");
      }
      this.maxBytes = bytes;
      return this;
    }

    /**
     * Makes each client of this cache poll the Sync API and invalidate what has changed, from when
     * it is built until it is closed. It carries on after an outage, and outdates all entries
     * whenever it has to take a new token, as at its start. Sync reports no changes to assets.
     *
     * @param interval the pause after a poll that found nothing more
     */
    public Builder followSync(Duration interval) {
      this.syncInterval = Durations.positive("The interval of followSync", interval);
      return this;
    }

    /**
     * Shares responses and invalidations with other instances. A store serves one cache, and
     * whoever made it closes it.
     */
    public Builder store(SharedStore store) {
      this.store = requireNonNull(store);
      return this;
    }

    /** Sets the clock by which entries age, in nanoseconds, so that a test need not wait. */
    public Builder ticker(LongSupplier nanos) {
      this.ticker = requireNonNull(nanos);
      return this;
    }

    /** Returns a new, empty cache, and opens its store if it has one. */
    public DeliveryCache build() {
      Libraries.check();
      return new DeliveryCache(
          ContentCache.open(
              new CacheSettings(
                  lifetime, staleFor, patience, maxBytes, syncInterval, store, ticker)));
    }
  }
}
