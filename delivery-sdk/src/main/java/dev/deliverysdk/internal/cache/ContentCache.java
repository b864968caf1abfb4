package dev.deliverysdk.internal.cache;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.completedFuture;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.RemovalCause;
import dev.deliverysdk.cache.store.SharedStore;
import dev.deliverysdk.internal.engine.Accessor;
import dev.deliverysdk.internal.engine.Futures;
import dev.deliverysdk.internal.wire.TagNames;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The entries in memory, and which of them may be served. It fetches nothing itself. */
public final class ContentCache implements SharedStore.Subscriber {
  public static final Accessor<ContentCache> OF_DELIVERY_CACHE = new Accessor<>();

  /** Entries that found nothing have this share of the memory, so they cannot push out the rest. */
  private static final int EMPTY_SHARE = 16;

  private final CacheSettings settings;
  private final Counters counters = new Counters();
  private final Invalidations invalidations;
  private final AtomicLong sequence = new AtomicLong();
  private final Cache<Key<?>, Entry<?>> content;
  private final Cache<Key<?>, Entry<?>> empty;
  private volatile boolean inTouch;

  private ContentCache(CacheSettings settings) {
    this.settings = settings;
    this.invalidations = new Invalidations(settings.ticker());
    this.content = newCache(settings.maxBytes() - settings.maxBytes() / EMPTY_SHARE);
    this.empty = newCache(settings.maxBytes() / EMPTY_SHARE);
  }

  public static ContentCache open(CacheSettings settings) {
    ContentCache cache = new ContentCache(settings);
    if (settings.store() != null) {
      settings.store().open(cache);
    }
    return cache;
  }

  public CacheSettings settings() {
    return settings;
  }

  public Counters counters() {
    return counters;
  }

  /** Applies an invalidation here at once. The result tells when the shared store has it too. */
  public CompletableFuture<?> invalidate(Invalidation invalidation) {
    SharedStore store = settings.store();
    // The store hears first, or a miss could take the old response back from it.
    CompletableFuture<?> shared =
        store == null || invalidation.isEmpty()
            ? completedFuture(null)
            : Futures.catching(
                () -> store.invalidate(invalidation.toStoreTags()).thenApply(done -> true));
    apply(invalidation);
    return shared;
  }

  @Override
  public void invalidated(Collection<String> tags) {
    apply(Invalidation.ofStoreTags(tags));
  }

  @Override
  public void inTouch(boolean inTouch) {
    this.inTouch = inTouch;
  }

  public long size() {
    return content.estimatedSize() + empty.estimatedSize();
  }

  public long weight() {
    return Stream.of(content, empty)
        .mapToLong(
            entries -> entries.policy().eviction().orElseThrow().weightedSize().orElseThrow())
        .sum();
  }

  /** How many invalidations there have been. */
  public long epoch() {
    return invalidations.epoch();
  }

  long now() {
    return settings.ticker().getAsLong();
  }

  Moment moment() {
    return new Moment(epoch(), sequence.incrementAndGet());
  }

  /** The entry for a key, in any state. */
  <V> @Nullable Entry<V> get(Key<V> key) {
    Entry<V> entry = find(key);
    if (entry != null) {
      entry.check(invalidations);
    }
    return entry;
  }

  /** Of two fetches that overlap, the one that asked later has the newer content. */
  synchronized <V> void put(Key<V> key, Entry<V> entry) {
    Entry<V> old = find(key);
    if (old == null || entry.isNewerThan(old)) {
      (entry.foundNothing() ? content : empty).invalidate(key);
      placeOf(entry).put(key, entry);
    }
  }

  /** Whether no invalidation has touched the entry. */
  boolean isCurrent(Entry<?> entry) {
    entry.check(invalidations);
    return !entry.isChanged() && !entry.isWithdrawn();
  }

  boolean isFresh(Entry<?> entry) {
    long now = now();
    return isCurrent(entry)
        && entry.lifeLeft(now) > 0
        && (hearsOfChanges() || entry.age(now) < Entry.BRIEF.toNanos());
  }

  boolean mayStandIn(Entry<?> entry) {
    return !entry.isMissing() && !entry.isWithdrawn() && !settings.staleFor().isZero();
  }

  /** Whether nothing but its age speaks against an entry. */
  boolean hasMerelyExpired(Entry<?> entry) {
    return isCurrent(entry) && !entry.isInDoubt() && hearsOfChanges();
  }

  boolean changedSince(long epoch, List<String> tags) {
    return invalidations.outdated(tags, epoch);
  }

  boolean isInBulkPublish() {
    return invalidations.areInBulk();
  }

  boolean wasFetchedInThisBulk(Entry<?> entry) {
    return invalidations.areInBulk() && entry.fetchEpoch() >= invalidations.firstOfBulk();
  }

  Duration lifetime(Key<?> key) {
    return requireNonNullElse(key.request().cacheLifetime(), settings.lifetime());
  }

  /** The lifetime of a response that turned out to have these tags. */
  Duration lifetime(Key<?> key, List<String> tags) {
    return invalidations.cap(lifetime(key), tags);
  }

  private boolean hearsOfChanges() {
    SharedStore store = settings.store();
    return store == null || (inTouch && store.isUpToDate());
  }

  private void apply(Invalidation invalidation) {
    if (!invalidation.isEmpty()) {
      invalidations.add(invalidation);
    }
    if (invalidation.withdrawn().contains(TagNames.EVERYTHING)) {
      content.invalidateAll();
      empty.invalidateAll();
    }
  }

  @SuppressWarnings("unchecked") // An entry holds what its key's decoder made.
  private <V> @Nullable Entry<V> find(Key<V> key) {
    Entry<?> entry = content.getIfPresent(key);
    return (Entry<V>) (entry != null ? entry : empty.getIfPresent(key));
  }

  private Cache<Key<?>, Entry<?>> placeOf(Entry<?> entry) {
    return entry.foundNothing() ? empty : content;
  }

  private Cache<Key<?>, Entry<?>> newCache(long maxBytes) {
    return Caffeine.newBuilder()
        // Upkeep is brief, and waking a pool for it would cost a reader more.
        .executor(Runnable::run)
        .ticker(this::now)
        .maximumWeight(maxBytes)
        .<Key<?>, Entry<?>>weigher((key, entry) -> entry.weight())
        .expireAfter(
            new ExpiryOnWrite<Key<?>, Entry<?>>(
                (key, entry) ->
                    (mayStandIn(entry) ? settings.staleFor() : Duration.ZERO)
                        .plusNanos(entry.lifeLeft(now()))))
        .evictionListener(
            (key, entry, cause) -> counters.evictions.add(cause == RemovalCause.SIZE ? 1 : 0))
        .build();
  }
}
