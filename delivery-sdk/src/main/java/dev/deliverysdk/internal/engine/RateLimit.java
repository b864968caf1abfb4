package dev.deliverysdk.internal.engine;

import dev.failsafe.RateLimiter;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Spaces a client's attempts before the server has to. Only the first in line holds a permit, so
 * calls that give up waste none. Thread-safe.
 */
public final class RateLimit {
  public static final int NO_QUOTA = Integer.MAX_VALUE;

  private static final long MINUTE = 60 * Pace.SECOND;

  private final PacedQueue queue;

  /** A Failsafe limiter, and how many of its permits any 60 seconds may hold. */
  public record Settings(RateLimiter<?> limiter, int perMinute) {
    public static Settings of(int perSecond, int perMinute) {
      return new Settings(
          RateLimiter.smoothBuilder(perSecond, Duration.ofSeconds(1)).build(), perMinute);
    }
  }

  public RateLimit(Timer timer, Settings settings) {
    this.queue = new PacedQueue(timer, new Permits(settings));
  }

  /** Completes when an attempt may leave. Cancelling it gives up the place in the queue. */
  public CompletableFuture<?> permit() {
    CompletableFuture<?> permit = new CompletableFuture<>();
    queue.enter(permit);
    return permit;
  }

  /**
   * Counts the minute itself: Failsafe's fixed windows let twice the quota through at their edge.
   */
  private static final class Permits implements PacedQueue.Schedule {
    private final Settings settings;
    private final Deque<Long> lastMinute = new ArrayDeque<>();
    private @Nullable Long permitAt;

    Permits(Settings settings) {
      this.settings = settings;
    }

    @Override
    public long delay(long now) {
      while (!lastMinute.isEmpty() && now - lastMinute.getFirst() >= MINUTE) {
        lastMinute.removeFirst();
      }
      if (lastMinute.size() >= settings.perMinute()) {
        return lastMinute.getFirst() + MINUTE - now;
      }
      if (permitAt == null) {
        permitAt = now + settings.limiter().reservePermit().toNanos();
      }
      return permitAt - now;
    }

    @Override
    public void departed(long now) {
      permitAt = null;
      if (settings.perMinute() != NO_QUOTA) {
        lastMinute.addLast(now);
      }
    }

    /** A permit that was saved up would let two attempts leave together. */
    @Override
    public void idle() {
      permitAt = null;
    }
  }
}
