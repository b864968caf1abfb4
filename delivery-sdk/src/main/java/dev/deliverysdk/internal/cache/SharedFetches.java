package dev.deliverysdk.internal.cache;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.deliverysdk.internal.engine.CallScope;
import dev.deliverysdk.internal.engine.Calls;
import dev.deliverysdk.internal.engine.Futures;
import dev.deliverysdk.internal.engine.RateLimit;
import dev.deliverysdk.internal.engine.Threads;
import dev.deliverysdk.internal.engine.Trouble;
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
  /** A caller would rather make its own attempt than wait longer than this for another's retry. */
  private static final Duration LONGEST_BACKOFF_TO_JOIN = Duration.ofSeconds(1);

  /** How long after a key's second fetch a further one may start beside them. */
  private static final Duration SPACING = Duration.ofSeconds(1);

  /** How often entries are fetched that a bulk of removals keeps withdrawing: 900 a minute. */
  private static final int WITHDRAWN_AGAIN_PER_SECOND = 15;

  private final ContentCache cache;
  private final Loader loader;
  private final Calls calls;
  private final Threads threads;
  private final RefetchBudget budget;
  private final RateLimit withdrawnAgain;

  /** For each key, the fetches from oldest to newest. Guarded by this. */
  private final Map<Key<?>, Deque<SharedFetch<?>>> underWay = new HashMap<>();

  SharedFetches(ContentCache cache, Loader loader, Calls calls, Threads threads) {
    this.cache = cache;
    this.loader = loader;
    this.calls = calls;
    this.threads = threads;
    this.budget = new RefetchBudget(threads, cache::isInBulkPublish);
    this.withdrawnAgain =
        new RateLimit(
            threads, RateLimit.Settings.of(WITHDRAWN_AGAIN_PER_SECOND, RateLimit.NO_QUOTA));
  }

  /**
   * The fetch that a caller should start and wait for, or null if the old entry has to stand in.
   *
   * @param old the entry that is no longer fresh, if any
   */
  synchronized <V> @Nullable SharedFetch<V> joinOrAdd(
      Key<V> key, @Nullable Entry<V> old, CallScope caller) {
    Entry<V> standIn = old != null && cache.mayStandIn(old) ? old : null;
    SharedFetch<V> newest = newest(key);
    boolean current = newest != null && isCurrent(newest, key, old);
    boolean inTrouble =
        newest != null
            && current
            && (newest.trouble().failed().isDone()
                || newest.call.nanosElapsed() >= cache.settings().patience().toNanos());
    if (standIn != null && (inTrouble || standIn.isPaused(cache.now()))) {
      return null;
    }

    if (newest != null) {
      boolean useful =
          current && newest.trouble().nanosUntilRetry() <= LONGEST_BACKOFF_TO_JOIN.toNanos();
      boolean crowded =
          requireNonNull(underWay.get(key)).size() > 1
              && newest.call.nanosElapsed() < SPACING.toNanos();
      if ((useful || crowded) && newest.join()) {
        return newest;
      }
    }
    if (standIn != null && !mayRefetch(key, standIn)) {
      return null;
    }
    boolean paced = old != null && old.isWithdrawn() && cache.wasFetchedInThisBulk(old);
    return add(key, Loader.Purpose.MISS, paced, caller);
  }

  /** Lists a new fetch, which the caller must start. */
  synchronized <V> SharedFetch<V> add(
      Key<V> key, Loader.Purpose purpose, boolean paced, CallScope caller) {
    CallScope call = purpose == Loader.Purpose.REFRESH ? caller : calls.newCallBeside(caller);
    Deque<SharedFetch<?>> ofKey = underWay.computeIfAbsent(key, unused -> new ArrayDeque<>(1));
    Loader.Load<V> load = new Loader.Load<>(key, purpose, !ofKey.isEmpty(), call);
    SharedFetch<V> fetch = new SharedFetch<>(caller, call, self -> run(self, load, paced));

    ofKey.add(fetch);
    var unused = call.trouble().failed().thenAccept(this::pauseIfAsked);
    return fetch;
  }

  /** Fetches an entry again in the background. */
  void refreshSoon(Key<?> key) {
    threads.execute(() -> refresh(key));
  }

  /**
   * A copy that has merely expired is likely still at the CDN, which costs nothing of the quota.
   */
  private boolean mayRefetch(Key<?> key, Entry<?> standIn) {
    boolean urgent = standIn.holdsChangedItem() && !cache.wasFetchedInThisBulk(standIn);
    return (cache.hasMerelyExpired(standIn) && !budget.isPaused())
        || budget.tryAcquire(key, urgent, () -> refreshSoon(key));
  }

  private <V> CompletableFuture<Loader.Loaded<V>> run(
      SharedFetch<V> fetch, Loader.Load<V> load, boolean paced) {
    Supplier<CompletableFuture<Loader.Loaded<V>>> work =
        () ->
            (paced ? awaitPermit(load.call()) : completedFuture(null))
                .thenCompose(
                    permit -> {
                      Moment asked = cache.moment();
                      fetch.epoch = asked.epoch();
                      return loader.load(load, asked);
                    });
    return Futures.catching(() -> calls.begin(load.call(), work))
        .whenComplete(
            (loaded, failure) -> {
              pauseIfAsked(failure);
              unlist(load.key(), fetch);
            });
  }

  /** Callers who have no stand-in wait here, so a long wait counts for their bulkhead. */
  private CompletableFuture<?> awaitPermit(CallScope call) {
    CompletableFuture<?> permit = withdrawnAgain.permit();
    threads.unlessDone(permit, Trouble.SILENCE.toNanos(), call.trouble()::reportSilence);
    return call.await(permit, "its turn among refetches");
  }

  private void pauseIfAsked(@Nullable Throwable failure) {
    loader.waitAskedBy(Futures.unwrap(failure)).ifPresent(budget::pauseFor);
  }

  private <V> void refresh(Key<V> key) {
    CallScope call = calls.newCall(true);
    SharedFetch<V> fetch;
    synchronized (this) {
      SharedFetch<V> newest = newest(key);
      if (calls.isClosed() || (newest != null && isCurrent(newest, key, cache.get(key)))) {
        return;
      }
      fetch = add(key, Loader.Purpose.REFRESH, false, call);
    }
    cache.counters().refreshes.increment();
    var unused = fetch.startIfMadeFor(call);
    call.leaveToWorkers();
  }

  @SuppressWarnings("unchecked") // A fetch is listed under its own key.
  private <V> @Nullable SharedFetch<V> newest(Key<V> key) {
    Deque<SharedFetch<?>> ofKey = underWay.get(key);
    return ofKey == null ? null : (SharedFetch<V>) ofKey.getLast();
  }

  /** Whether no change since the fetch began is known to touch its result. */
  private boolean isCurrent(SharedFetch<?> fetch, Key<?> key, @Nullable Entry<?> old) {
    return fetch.epoch >= cache.epoch()
        || !cache.changedSince(
            fetch.epoch, old == null ? Dependencies.ofRequest(key.request()) : old.tags());
  }

  private synchronized void unlist(Key<?> key, SharedFetch<?> fetch) {
    Deque<SharedFetch<?>> ofKey = requireNonNull(underWay.get(key));
    ofKey.remove(fetch);
    if (ofKey.isEmpty()) {
      underWay.remove(key);
    }
  }
}
