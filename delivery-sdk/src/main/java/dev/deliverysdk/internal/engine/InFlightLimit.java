package dev.deliverysdk.internal.engine;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/**
 * Bounds the requests that a client has in flight, and notices when none is answered. Thread-safe.
 */
final class InFlightLimit {
  private final Timer timer;
  private final int limit;

  // Guarded by this.
  private final Set<CompletableFuture<Boolean>> waiting = new LinkedHashSet<>();
  private final Set<CompletableFuture<Boolean>> inFlight = new HashSet<>();
  private long silentSince;

  InFlightLimit(Timer timer, int limit) {
    this.timer = timer;
    this.limit = limit;
  }

  /**
   * Asks for a place, which must be left whatever the answer. Those who queued up behind a silent
   * API are told no, so that they can come back gradually instead of all at once.
   */
  synchronized CompletableFuture<Boolean> enter() {
    CompletableFuture<Boolean> place = new CompletableFuture<>();
    if (inFlight.isEmpty()) {
      silentSince = timer.now();
    }
    waiting.add(place);
    admit();
    return place;
  }

  synchronized void leave(CompletableFuture<Boolean> place, boolean answered) {
    waiting.remove(place);
    boolean wasSilent = isApiSilent();
    if (!inFlight.remove(place)) {
      return;
    }
    if (answered) {
      silentSince = timer.now();
    }
    while (wasSilent && !waiting.isEmpty()) {
      takeFirst().complete(false);
    }
    admit();
  }

  synchronized boolean isApiSilent() {
    return !inFlight.isEmpty() && timer.now() - silentSince >= Trouble.SILENCE.toNanos();
  }

  private void admit() {
    while (inFlight.size() < limit && !waiting.isEmpty()) {
      CompletableFuture<Boolean> place = takeFirst();
      inFlight.add(place);
      place.complete(true);
    }
  }

  private CompletableFuture<Boolean> takeFirst() {
    CompletableFuture<Boolean> first = waiting.iterator().next();
    waiting.remove(first);
    return first;
  }
}
