package dev.deliverysdk.testkit;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Limits on the requests within any stretch of time of some length. Callers see to the locking. */
final class RateLimits {
  private final Map<Duration, Window> windows = new HashMap<>();

  void set(int requests, Duration period) {
    if (requests < 1 || period.isNegative() || period.isZero()) {
      throw new IllegalArgumentException(
          "A rate limit needs at least 1 request in a positive period, not "
              + requests
              + " in "
              + period);
    }
    windows.put(period, new Window(requests, period.toNanos(), new ArrayDeque<>()));
  }

  void clear() {
    windows.clear();
  }

  /** Counts a request in every window, or in none and tells how long it is until all have room. */
  Optional<Duration> admit() {
    long now = System.nanoTime();
    Optional<Duration> wait =
        windows.values().stream()
            .flatMap(window -> window.timeUntilRoom(now).stream())
            .max(Comparator.naturalOrder());
    if (wait.isEmpty()) {
      windows.values().forEach(window -> window.admitted().add(now));
    }
    return wait;
  }

  private record Window(int limit, long nanos, Deque<Long> admitted) {
    Optional<Duration> timeUntilRoom(long now) {
      while (!admitted.isEmpty() && now - admitted.element() >= nanos) {
        admitted.remove();
      }
      return admitted.size() < limit
          ? Optional.empty()
          : Optional.of(Duration.ofNanos(nanos - (now - admitted.element())));
    }
  }
}
