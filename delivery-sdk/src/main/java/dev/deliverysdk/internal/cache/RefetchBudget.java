package dev.deliverysdk.internal.cache;

import dev.deliverysdk.internal.engine.Timer;
import dev.deliverysdk.internal.engine.Trouble;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the refetching of outdated entries within half of the API's quota: 50 requests a second,
 * and 1,000 a minute. What doesn't fit is queued, and fetched in order. Thread-safe.
 *
 * <p>The minute's share is a bucket of 400 that refills at 10 a second. While changes keep coming,
 * whatever is fetched will soon be outdated again, so the last 250 are saved for when they stop.
 */
final class RefetchBudget {
  private static final double SECOND = 1e9;
  private static final int PER_SECOND = 50;
  private static final int BUCKET = 400;
  private static final int REFILL_PER_SECOND = 10;
  private static final int RESERVE = 250;
  private static final int MAX_QUEUED = 10_000;
  private static final Duration TICK = Duration.ofMillis(1000 / PER_SECOND);

  private final Timer timer;
  private final BooleanSupplier changesKeepComing;
  private final Duration maxRetryAfter;

  // Guarded by this.
  private final Map<Object, Runnable> queue = new LinkedHashMap<>();
  private double leftThisSecond = PER_SECOND;
  private double leftThisMinute = BUCKET;
  private long refilledAt;
  private long pausedUntil;

  RefetchBudget(Timer timer, BooleanSupplier changesKeepComing, Duration maxRetryAfter) {
    this.timer = timer;
    this.changesKeepComing = changesKeepComing;
    this.maxRetryAfter = maxRetryAfter;
    this.refilledAt = timer.now();
    this.pausedUntil = refilledAt;
  }

  /** Takes a permit, or else queues the refetch to be run on the timer's thread in its turn. */
  synchronized boolean tryAcquire(Object key, Runnable refetch) {
    if (queue.isEmpty()) {
      if (take()) {
        return true;
      }
      var unused = timer.after(TICK.toNanos(), this::drain);
    }
    if (queue.size() < MAX_QUEUED) {
      queue.putIfAbsent(key, refetch);
    }
    return false;
  }

  /**
   * Pauses if the API has said to wait. A pause is not prolonged, or steady 429s would never end
   * it.
   */
  synchronized void heed(@Nullable Throwable failure) {
    long now = timer.now();
    if (pausedUntil - now <= 0) {
      Duration asked =
          Trouble.retryAfter(failure)
              .orElse(Duration.ofSeconds(Trouble.isThrottle(failure) ? 1 : 0));
      pausedUntil = now + Math.min(asked.toNanos(), maxRetryAfter.toNanos());
    }
  }

  private void drain() {
    List<Runnable> due = new ArrayList<>();
    synchronized (this) {
      for (Iterator<Runnable> queued = queue.values().iterator(); queued.hasNext() && take(); ) {
        due.add(queued.next());
        queued.remove();
      }
      if (!queue.isEmpty()) {
        var unused = timer.after(TICK.toNanos(), this::drain);
      }
    }
    due.forEach(Runnable::run);
  }

  private boolean take() {
    long now = timer.now();
    double seconds = (now - refilledAt) / SECOND;
    refilledAt = now;
    leftThisSecond = Math.min(PER_SECOND, leftThisSecond + seconds * PER_SECOND);
    leftThisMinute = Math.min(BUCKET, leftThisMinute + seconds * REFILL_PER_SECOND);
    int reserve = changesKeepComing.getAsBoolean() ? RESERVE : 0;
    if (pausedUntil - now > 0 || leftThisSecond < 1 || leftThisMinute < reserve + 1) {
      return false;
    }
    leftThisSecond--;
    leftThisMinute--;
    return true;
  }
}
