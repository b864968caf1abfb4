package dev.deliverysdk.internal.cache;

import static dev.deliverysdk.internal.engine.FailureKinds.retryAfter;
import static dev.deliverysdk.internal.engine.FailureKinds.stopReason;
import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.deliverysdk.DeliveryException;
import dev.deliverysdk.StopReason;
import dev.deliverysdk.internal.engine.CallScope;
import dev.deliverysdk.internal.engine.Fetched;
import dev.deliverysdk.internal.engine.Futures;
import dev.deliverysdk.internal.engine.Trouble;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * One caller's way to a result when the cache has no fresh entry. It runs in the caller's steps.
 */
final class CacheMiss<V> {
  private final ContentCache cache;
  private final SharedFetches fetches;
  private final Key<V> key;
  private final CallScope call;
  private final long arrivalEpoch;

  private boolean takesStandIn = true;
  private boolean mayStartOver = true;
  private int attempts;

  /** When this caller came to the fetch that it waits for. */
  private enum Arrival {
    FIRST,
    LATER,
    AFTER_A_FAILURE
  }

  CacheMiss(ContentCache cache, SharedFetches fetches, Key<V> key, CallScope call) {
    this.cache = cache;
    this.fetches = fetches;
    this.key = key;
    this.call = call;
    this.arrivalEpoch = cache.epoch();
  }

  CompletableFuture<Fetched<V>> fetchNewest() {
    takesStandIn = false;
    return waitFor(fetches.add(key, Loader.Purpose.NEWEST, false, call), false);
  }

  CompletableFuture<Fetched<V>> resolve() {
    Entry<V> entry;
    boolean fresh;
    SharedFetch<V> fetch;
    // A fetch writes its entry before it is unlisted, so under this lock one of the two is seen.
    synchronized (fetches) {
      entry = cache.get(key);
      fresh = entry != null && cache.isFresh(entry);
      fetch = fresh ? null : fetches.joinOrAdd(key, entry, call);
    }
    return fetch == null
        ? serve(requireNonNull(entry), fresh)
        : waitFor(fetch, standInOf(entry) != null);
  }

  private CompletableFuture<Fetched<V>> waitFor(SharedFetch<V> fetch, boolean hasStandIn) {
    Arrival arrival =
        fetch.startIfMadeFor(call)
            ? Arrival.FIRST
            : fetch.trouble().failed().isDone() ? Arrival.AFTER_A_FAILURE : Arrival.LATER;
    if (!hasStandIn) {
      call.trouble().follow(fetch.trouble());
    }
    CompletableFuture<?> done = fetch.result.handle((loaded, failure) -> true);

    CompletableFuture<?> wakeUp = hasStandIn ? doneOrInTrouble(done, fetch) : done;
    return Futures.then(
        call.await(wakeUp, "a reply"),
        (woken, stop) -> {
          if (stop != null) {
            return stopped(fetch, stop);
          }
          if (!fetch.result.isDone()) {
            Entry<V> copy = standIn();
            attempts += copy == null ? 0 : fetch.attempts();
            return copy == null ? waitFor(fetch, false) : serve(copy, cache.isFresh(copy));
          }
          attempts += fetch.attempts();
          return Futures.then(
              fetch.result,
              (loaded, failure) ->
                  loaded != null
                      ? succeeded(loaded)
                      : failed(requireNonNull(failure), fetch, arrival));
        });
  }

  /** Completes when a caller who has a stand-in should wait no longer. */
  private CompletableFuture<?> doneOrInTrouble(CompletableFuture<?> done, SharedFetch<V> fetch) {
    long patience = cache.settings().patience().toNanos();
    long waited = Math.max(call.nanosElapsed(), fetch.call.nanosElapsed());
    CompletableFuture<?> alarm = call.alarm(Math.min(patience - waited, call.nanosLeft() / 2));
    // The API may have been silent for other requests since long before this one.
    CompletableFuture<?> silent =
        patience <= Trouble.SILENCE.toNanos() ? fetch.trouble().silent() : alarm;
    CompletableFuture<?> first =
        CompletableFuture.anyOf(done, fetch.trouble().failed(), silent, alarm);
    Futures.whenDone(first, () -> alarm.cancel(false));
    return first;
  }

  /**
   * A caller may have joined a fetch that is older than a change. If so, it must not get old
   * content.
   */
  private CompletableFuture<Fetched<V>> succeeded(Loader.Loaded<V> loaded) {
    Entry<V> entry = loaded.entry();
    return entry.fetchEpoch() < arrivalEpoch && !cache.isCurrent(entry)
        ? resolve()
        : entry.serve(attempts, false, loaded.fromStore());
  }

  private CompletableFuture<Fetched<V>> failed(
      Throwable failure, SharedFetch<V> fetch, Arrival arrival) {
    StopReason reason = stopReason(failure);
    if (reason == StopReason.NOT_RETRYABLE && fetch.epoch < arrivalEpoch) {
      // A change since the fetch began may have published or mended the item.
      return resolve();
    }
    Entry<V> copy = Loader.allowsStandIn(failure) ? standIn() : null;
    if (copy != null) {
      return serve(copy, cache.isFresh(copy));
    }
    if (reason == null) {
      return failedFuture(failure);
    }
    // Another caller's fetch may have run out of time or retries that this caller still has.
    boolean hasMoreLeft =
        switch (reason) {
          case DEADLINE -> arrival != Arrival.FIRST;
          case OUT_OF_ATTEMPTS, OUT_OF_BUDGET -> arrival == Arrival.AFTER_A_FAILURE;
          default -> false;
        };
    long wait = retryAfter(failure).orElse(Duration.ZERO).toNanos();
    if (mayStartOver && hasMoreLeft && wait < call.nanosLeft()) {
      mayStartOver = false;
      return call.sleep(wait, "a retry").thenCompose(done -> resolve());
    }
    return failedFuture(((DeliveryException) failure).stopped(attempts, reason));
  }

  /**
   * A caller that times out does not cancel the fetch, so that listeners and the cache still learn
   * how it ended.
   */
  private CompletableFuture<Fetched<V>> stopped(SharedFetch<V> fetch, Throwable stop) {
    StopReason reason = stopReason(stop);
    if (reason != StopReason.DEADLINE) {
      fetch.leave();
    }
    return failedFuture(
        reason == null
            ? stop
            : ((DeliveryException) stop).stopped(attempts + fetch.attempts(), reason));
  }

  /** Looks again, as the entry may have been withdrawn during a wait. */
  private @Nullable Entry<V> standIn() {
    return standInOf(cache.get(key));
  }

  private @Nullable Entry<V> standInOf(@Nullable Entry<V> entry) {
    return takesStandIn && entry != null && cache.mayStandIn(entry) ? entry : null;
  }

  private CompletableFuture<Fetched<V>> serve(Entry<V> entry, boolean fresh) {
    if (!fresh) {
      cache.counters().staleHits.increment();
    }
    return entry.serve(attempts, !fresh, true);
  }
}
