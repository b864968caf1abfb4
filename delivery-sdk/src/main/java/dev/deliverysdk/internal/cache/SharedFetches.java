package dev.deliverysdk.internal.cache;

import static java.util.Objects.requireNonNull;

import dev.deliverysdk.internal.engine.CallScope;
import dev.deliverysdk.internal.engine.Calls;
import dev.deliverysdk.internal.engine.Futures;
import dev.deliverysdk.internal.engine.Threads;
import dev.deliverysdk.internal.mapping.Dependencies;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A client's fetches for the cache that are under way, and the choice of when to start another. */
final class SharedFetches {
  /** A new caller makes its own attempt rather than wait longer than this for another's retry. */
  private static final Duration LONGEST_BACKOFF_TO_JOIN = Duration.ofSeconds(1);

  private final ContentCache cache;
  private final Loader loader;
  private final RefetchBudget budget;
  private final Calls calls;
  private final Threads threads;

  /** For each key, the fetches from oldest to newest. Guarded by this. */
  private final Map<Key<?>, Deque<SharedFetch<?>>> underWay = new HashMap<>();

  SharedFetches(
      ContentCache cache, Loader loader, RefetchBudget budget, Calls calls, Threads threads) {
    this.cache = cache;
    this.loader = loader;
    this.budget = budget;
    this.calls = calls;
    this.threads = threads;
  }

  /** The fetch that a caller should start and wait for, or null if its stand-in has to do. */
  synchronized <V> @Nullable SharedFetch<V> joinOrAdd(Key<V> key, @Nullable Entry<V> standIn) {
    SharedFetch<V> fetch = current(key, standIn);
    if (standIn != null
        && (standIn.isPaused(cache.now())
            || (fetch != null && fetch.isInTrouble(cache.settings().patience().toNanos())))) {
      return null;
    }
    if (fetch != null
        && fetch.trouble().nanosUntilRetry() <= LONGEST_BACKOFF_TO_JOIN.toNanos()
        && fetch.join()) {
      return fetch;
    }
    // A copy that has merely expired is likely still at the CDN, which costs nothing of the quota.
    if (standIn != null
        && !cache.hasMerelyExpired(standIn)
        && !budget.tryAcquire(key, () -> refreshSoon(key))) {
      return null;
    }
    return add(key, Loader.Purpose.MISS);
  }

  /** Lists a new fetch, which the caller must start. */
  synchronized <V> SharedFetch<V> add(Key<V> key, Loader.Purpose purpose) {
    CallScope call = calls.newCall(purpose == Loader.Purpose.REFRESH);
    long epoch = cache.epoch();
    Deque<SharedFetch<?>> ofKey = underWay.computeIfAbsent(key, unused -> new ArrayDeque<>(1));
    Supplier<CompletableFuture<Loader.Loaded<V>>> work =
        loader.prepare(key, purpose, !ofKey.isEmpty(), call);
    SharedFetch<V> fetch =
        new SharedFetch<>(
            calls,
            call,
            threads,
            epoch,
            () ->
                work.get().whenComplete((loaded, failure) -> budget.heed(Futures.unwrap(failure))),
            ended -> unlist(key, ended));
    ofKey.add(fetch);
    var unused = call.trouble().failed().thenAccept(budget::heed);

    return fetch;
  }

  /** Fetches an entry again in the background. */
  void refreshSoon(Key<?> key) {
    threads.execute(() -> refresh(key));
  }

  private <V> void refresh(Key<V> key) {
    SharedFetch<V> fetch;
    synchronized (this) {
      if (calls.isClosed() || current(key, cache.get(key)) != null) {
        return;
      }
      fetch = add(key, Loader.Purpose.REFRESH);
    }
    cache.counters().refreshes.increment();
    var unused = fetch.start();
  }

  /** The newest fetch for a key, unless a change since it began is known to touch its result. */
  @SuppressWarnings("unchecked") // A fetch is listed under its own key.
  private <V> @Nullable SharedFetch<V> current(Key<V> key, @Nullable Entry<V> copy) {
    Deque<SharedFetch<?>> ofKey = underWay.get(key);
    SharedFetch<V> newest = ofKey == null ? null : (SharedFetch<V>) ofKey.getLast();
    if (newest == null || newest.epoch() == cache.epoch()) {
      return newest;
    }
    return cache.changedSince(
            newest.epoch(), copy == null ? Dependencies.ofRequest(key.request()) : copy.tags())
        ? null
        : newest;
  }

  private synchronized void unlist(Key<?> key, SharedFetch<?> fetch) {
    Deque<SharedFetch<?>> ofKey = requireNonNull(underWay.get(key));
    ofKey.remove(fetch);
    if (ofKey.isEmpty()) {
      underWay.remove(key);
    }
  }
}
