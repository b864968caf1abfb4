package dev.deliverysdk.internal.pacing;

import dev.failsafe.RateLimiter;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** Spaces a client's attempts before the server has to. */
public interface RateLimit {
  RateLimit NONE = maxWait -> Optional.of(Duration.ZERO);

  /** Reserves a permit and says how long to wait for it, or gives nothing if that is too long. */
  Optional<Duration> reserve(Duration maxWait);

  static RateLimit of(RateLimiter<?> limiter) {
    return maxWait ->
        Optional.of(limiter.tryReservePermit(maxWait)).filter(wait -> !wait.isNegative());
  }

  static RateLimit of(int perSecond, int perMinute) {
    return new MinuteWindow(
        of(RateLimiter.smoothBuilder(perSecond, Duration.ofSeconds(1)).build()), perMinute);
  }

  /**
   * Holds each permit until a minute after the one a whole quota before it. Failsafe's bursty
   * limiter has fixed windows, and so would let twice the quota through around their edge.
   */
  final class MinuteWindow implements RateLimit {
    private static final long MINUTE = TimeUnit.MINUTES.toNanos(1);

    private final RateLimit perSecond;
    private final int quota;
    private final Deque<Long> permits = new ArrayDeque<>();

    private MinuteWindow(RateLimit perSecond, int quota) {
      this.perSecond = perSecond;
      this.quota = quota;
    }

    @Override
    public synchronized Optional<Duration> reserve(Duration maxWait) {
      long now = System.nanoTime();
      while (!permits.isEmpty() && now - permits.getFirst() > MINUTE) {
        permits.removeFirst();
      }
      long untilRoom = permits.size() < quota ? 0 : permits.getFirst() + MINUTE - now;
      if (untilRoom > maxWait.toNanos()) {
        return Optional.empty();
      }
      return perSecond
          .reserve(maxWait)
          .map(spacing -> grant(now, Math.max(untilRoom, spacing.toNanos())));
    }

    private Duration grant(long now, long wait) {
      if (permits.size() == quota) {
        permits.removeFirst();
      }
      permits.addLast(now + wait);
      return Duration.ofNanos(wait);
    }
  }
}
