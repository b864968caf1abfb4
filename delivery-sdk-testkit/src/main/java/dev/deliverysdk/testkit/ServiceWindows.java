package dev.deliverysdk.testkit;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.LongSupplier;

/** The real service's two limits, each on the requests within any stretch of time of its length. */
final class ServiceWindows implements RateLimit {
  private final List<Window> windows =
      List.of(
          new Window(100, Duration.ofSeconds(1).toNanos(), new ArrayDeque<>()),
          new Window(2000, Duration.ofMinutes(1).toNanos(), new ArrayDeque<>()));
  private final LongSupplier nanoTime;

  ServiceWindows(LongSupplier nanoTime) {
    this.nanoTime = nanoTime;
  }

  /** A request counts in both windows or in neither. */
  @Override
  public synchronized Optional<Duration> admit() {
    long now = nanoTime.getAsLong();
    Optional<Duration> wait =
        windows.stream()
            .flatMap(window -> window.timeUntilRoom(now).stream())
            .max(Comparator.naturalOrder());
    if (wait.isEmpty()) {
      windows.forEach(window -> window.admitted().add(now));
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
