package dev.deliverysdk.internal.cache;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Expiry;
import com.github.benmanes.caffeine.cache.RemovalCause;
import dev.deliverysdk.cache.store.SharedStore;
import dev.deliverysdk.content.ContentChange;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The entries in memory, and which of them may be served. It fetches nothing itself. */
public final class ContentCache implements SharedStore.Subscriber {
  /** The nanoseconds for which an entry is fresh when newer content may be going unseen. */
  static final long BRIEF = Duration.ofSeconds(2).toNanos();

  private static final Logger LOG = LoggerFactory.getLogger("dev.deliverysdk.cache");

  private final CacheSettings settings;
  private final Counters counters = new Counters();
  private final Invalidations invalidations = new Invalidations();
  private final Sightings sightings = new Sightings();
  private final TypeSightings typeSightings = new TypeSightings();
  private final Cache<Key<?>, Entry<?>> entries;
  private volatile boolean inTouch;

  private ContentCache(CacheSettings settings) {
    this.settings = settings;
    this.inTouch = settings.store() == null;
    this.entries =
        Caffeine.newBuilder()
            // Upkeep is brief, and waking a pool for it would cost a reader more.
            .executor(Runnable::run)
            .maximumWeight(settings.maxBytes())
            .<Key<?>, Entry<?>>weigher((key, entry) -> entry.weight)
            .expireAfter(Expiry.<Key<?>, Entry<?>>writing((key, entry) -> timeToKeep(entry)))
            .evictionListener((key, entry, cause) -> evicted(cause))
            .build();
  }

  public static ContentCache open(CacheSettings settings) {
    ContentCache cache = new ContentCache(settings);
    if (settings.store() != null) {
      settings.store().open(cache);
    }
    return cache;
  }

  public static ContentCache behind(CacheHandle handle) {
    return handle.behind;
  }

  public CacheSettings settings() {
    return settings;
  }

  public Counters counters() {
    return counters;
  }

  /** The entry for a key, fresh or expired, but never one that was invalidated. */
  @SuppressWarnings("unchecked") // An entry holds what its key's decoder made.
  public <V> @Nullable Entry<V> get(Key<V> key) {
    Entry<V> entry = (Entry<V>) entries.getIfPresent(key);
    if (entry == null || invalidations.spare(entry)) {
      return entry;
    }
    entries.asMap().remove(key, entry);
    return null;
  }

  public boolean isFresh(Entry<?> entry, long now) {
    long age = now - entry.storedAt;
    return age < entry.freshFor && (inTouch || age < BRIEF);
  }

  void remove(Key<?> key) {
    entries.invalidate(key);
  }

  public void invalidate(Collection<? extends ContentChange> changes) {
    invalidateEverywhere(
        Tags.staleAfter(
            changes, change -> coverTypeRename(change.event().environmentId().orElse(""), change)));
  }

  /**
   * Invalidates what Sync reported.
   *
   * @param caughtUpAt when the last poll began that found nothing more
   */
  public void invalidateSynced(String environmentId, List<ContentChange> changes, long caughtUpAt) {
    invalidateEverywhere(
        Tags.staleAfter(
            changes,
            change ->
                coverTypeRename(environmentId, change)
                    || sightings.keptCodename(environmentId, change, caughtUpAt)));
  }

  public void invalidateAll() {
    invalidateEverywhere(Set.of(Tags.EVERYTHING));
  }

  @Override
  public void invalidated(Collection<String> tags) {
    invalidations.mark(tags);
    if (tags.contains(Tags.EVERYTHING)) {
      entries.invalidateAll();
    }
  }

  @Override
  public void inTouch(boolean inTouch) {
    this.inTouch = inTouch;
  }

  public long size() {
    return entries.estimatedSize();
  }

  public long weight() {
    return entries.policy().eviction().orElseThrow().weightedSize().orElseThrow();
  }

  /** How many invalidations there have been. */
  public long epoch() {
    return invalidations.epoch();
  }

  void saw(String environmentId, Dependencies found, Ticket ticket) {
    found.types().forEach(type -> typeSightings.saw(environmentId, type, ticket.takenAt()));
    if (settings.syncInterval() != null) {
      found.codenamesById().forEach((id, codename) -> sightings.saw(environmentId, id, codename));
    }
  }

  /** Of two fetches that overlap, the one that asked later has the newer content. */
  <V> void put(Key<V> key, Entry<V> entry) {
    entries
        .asMap()
        .merge(key, entry, (old, added) -> old.requestedAt - added.requestedAt > 0 ? old : added);
  }

  /**
   * Drops the entries that may hold a changed type under an older codename, and returns whether
   * that is enough. With a store it is not, since other instances have seen other things.
   */
  private boolean coverTypeRename(String environmentId, ContentChange change) {
    if (!(change instanceof ContentChange.Type) || settings.store() != null) {
      return false;
    }
    invalidations.markItemsRequestedBefore(
        typeSightings.changed(environmentId, change.codename(), change.isRemoval()));
    return true;
  }

  private void invalidateEverywhere(Set<String> tags) {
    if (tags.isEmpty()) {
      return;
    }
    SharedStore store = settings.store();
    CompletableFuture<?> shared;
    try {
      // The store hears first, or a miss could take the old response back from it.
      shared = store == null ? CompletableFuture.completedFuture(null) : store.invalidate(tags);
    } finally {
      invalidated(tags);
    }
    try {
      shared.get();
    } catch (ExecutionException e) {
      LOG.warn("An invalidation has not reached the shared store yet: {}", e.getMessage());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private Duration timeToKeep(Entry<?> entry) {
    // What the CDN calls stale is known to be wrong, so it must not stand in through a long outage.
    long standIn = settings.staleFor().toNanos();
    long keep = entry.freshFor + (entry.isOutdated() ? Math.min(standIn, 2 * BRIEF) : standIn);
    return Duration.ofNanos(keep - (System.nanoTime() - entry.storedAt));
  }

  private void evicted(RemovalCause cause) {
    if (cause == RemovalCause.SIZE) {
      counters.evictions.increment();
    }
  }
}
