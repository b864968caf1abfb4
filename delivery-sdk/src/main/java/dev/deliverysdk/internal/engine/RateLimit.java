package dev.deliverysdk.internal.engine;

import dev.failsafe.RateLimiter;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * Spaces a client's attempts before the server has to. Only the first in line holds a permit, so
 * calls that give up waste none. Thread-safe.
 */
public final class RateLimit {
  public static final int NO_QUOTA = Integer.MAX_VALUE;

  private static final long MINUTE = 60 * Pace.SECOND;

  private final Turnstile turnstile;

  /** A Failsafe limiter, and how many of its permits any 60 seconds may hold. */
  public record Settings(RateLimiter<?> limiter, int perMinute) {}

  public RateLimit(Timer timer, Settings settings) {
    this.turnstile = new Turnstile(timer, new Permits(settings));
  }

  /**
   * Queues an attempt, and tells whether it has to wait. The action runs under a lock, so it must
   * only hand off.
   */
  public boolean awaitPermit(Runnable go) {
    return turnstile.enter(go);
  }

  public void withdraw(Runnable go) {
    turnstile.withdraw(go);
  }

  /**
   * Counts the minute itself: Failsafe's fixed windows let twice the quota through at their edge.
   */
  private static final class Permits implements Turnstile.Schedule {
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
    public void passed(long now) {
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
