package dev.deliverysdk.internal.engine;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Spreads out the requests that an outage or a stall has held back, so that they don't all return
 * at once. They go at the API's rate limit, or as much faster as their deadlines need, since the
 * CDN may well answer more. Thread-safe.
 */
final class RecoveryPacer {
  private static final long SPACING = Pace.SECOND / Pace.API_LIMIT;

  /** The share of its time that a call may wait here. The rest is for the request itself. */
  private static final double LONGEST_WAIT = 0.85;

  private long nextTurn = System.nanoTime();

  /** Waits for a request's turn. The larger the crowd that was held back, the closer the turns. */
  CompletableFuture<?> awaitTurn(CallScope call, int crowd) {
    long timeout = call.nanosElapsed() + call.nanosLeft();
    long spacing = Math.min(SPACING, (long) (timeout * LONGEST_WAIT / crowd));
    return call.sleep(
        takeTurn(spacing, (long) (call.nanosLeft() * LONGEST_WAIT)), "its turn after an outage");
  }

  private synchronized long takeTurn(long spacing, long longestWait) {
    long now = System.nanoTime();
    long inTurn = Math.max(0, nextTurn - now);
    if (inTurn > longestWait) {
      return (long) (longestWait * ThreadLocalRandom.current().nextDouble());
    }
    nextTurn = now + inTurn + spacing;
    return inTurn;
  }
}
