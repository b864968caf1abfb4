package dev.deliverysdk.internal.engine;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/**
 * Bounds the requests that a client has in flight, and notices when none is answered. Thread-safe.
 */
@SuppressWarnings("CollectionUndefinedEquality") // A future is equal only to itself.
final class InFlightLimit {
  static final int ADMITTED = 0;

  private final Timer timer;
  private final int limit;

  // Guarded by this.
  private final Set<CompletableFuture<Integer>> waiting = new LinkedHashSet<>();
  private final Set<CompletableFuture<Integer>> inFlight = new HashSet<>();
  private long silentSince;

  InFlightLimit(Timer timer, int limit) {
    this.timer = timer;
    this.limit = limit;
  }

  /**
   * Asks for a place. The caller must {@link #leave} it afterwards, whether or not it was admitted.
   *
   * @return {@link #ADMITTED} or, if the request queued behind a silence that has now ended, the
   *     number of requests in that queue. These must not all go at once, so they return through a
   *     {@link RecoveryPacer}.
   */
  synchronized CompletableFuture<Integer> enter() {
    CompletableFuture<Integer> place = new CompletableFuture<>();
    if (inFlight.isEmpty()) {
      silentSince = timer.now();
    }
    waiting.add(place);
    admit();
    return place;
  }

  synchronized void leave(CompletableFuture<Integer> place, boolean answered) {
    waiting.remove(place);
    boolean wasSilent = isApiSilent();
    if (!inFlight.remove(place)) {
      return;
    }
    if (answered) {
      silentSince = timer.now();
      int crowd = waiting.size();
      while (wasSilent && !waiting.isEmpty()) {
        takeFirst().complete(crowd);
      }
    }
    admit();
  }

  synchronized boolean isApiSilent() {
    return !inFlight.isEmpty() && timer.now() - silentSince >= Trouble.SILENCE.toNanos();
  }

  private void admit() {
    while (inFlight.size() < limit && !waiting.isEmpty()) {
      CompletableFuture<Integer> place = takeFirst();
      inFlight.add(place);
      place.complete(ADMITTED);
    }
  }

  private CompletableFuture<Integer> takeFirst() {
    CompletableFuture<Integer> first = waiting.iterator().next();
    waiting.remove(first);
    return first;
  }
}
