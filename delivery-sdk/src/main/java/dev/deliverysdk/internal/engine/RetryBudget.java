package dev.deliverysdk.internal.engine;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.failsafe.RateLimiter;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Keeps a client's retries from multiplying the load on an API that is down. Thread-safe.
 *
 * <p>Ten failed requests at a time retry freely, and so find out when the API is back. Any other
 * waits its backoff, and is sent only if some request has got through since its last attempt.
 * Otherwise it takes one of 100 spare retries that each half minute has, or that retry is skipped.
 * Requests that were held back in this way make a gradual {@link RecoveryPacer}.
 */
final class RetryBudget {
  private static final int FREE_RETRIERS = 10;

  private final Semaphore freePlaces = new Semaphore(FREE_RETRIERS);
  private final RateLimiter<Object> spareRetries =
      RateLimiter.burstyBuilder(100, Duration.ofSeconds(30)).build();
  private final AtomicLong successes = new AtomicLong();
  private final RecoveryPacer recovery = new RecoveryPacer();

  Share newShare() {
    return new Share();
  }

  /** One request's part in the budget. */
  final class Share {
    private boolean retriesFreely;
    private boolean heldBack;
    private long successesSeen;

    void attemptEnded(boolean gotThrough) {
      heldBack = false;
      successesSeen = gotThrough ? successes.incrementAndGet() : successes.get();
    }

    boolean allowsRetry() {
      retriesFreely = retriesFreely || freePlaces.tryAcquire();
      boolean allowed =
          retriesFreely || successes.get() > successesSeen || spareRetries.tryAcquirePermit();
      heldBack |= !allowed;
      return allowed;
    }

    boolean isHeldBack() {
      return heldBack;
    }

    CompletableFuture<?> awaitTurn(CallScope call) {
      return heldBack ? recovery.awaitTurn(call, 1) : completedFuture(null);
    }

    void release() {
      if (retriesFreely) {
        freePlaces.release();
      }
    }
  }
}
