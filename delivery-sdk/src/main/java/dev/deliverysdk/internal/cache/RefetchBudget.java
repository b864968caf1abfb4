package dev.deliverysdk.internal.cache;

import dev.deliverysdk.internal.engine.Timer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.function.BooleanSupplier;

/**
 * Keeps the refetching of outdated entries within half of the API's quota: 50 requests a second,
 * and 1,000 in any minute. What doesn't fit is queued, and fetched in order. Thread-safe.
 *
 * <p>An entry that holds the very item that changed is urgent. It goes first, and the others leave
 * a little of the budget for it. During a bulk publish, what is fetched may soon be outdated again,
 * so a part of the minute's budget is saved for when the changes stop.
 */
final class RefetchBudget {
  private static final double SECOND = 1e9;
  private static final int PER_SECOND = 50;
  private static final int PER_MINUTE = 1000;
  private static final int LEFT_FOR_URGENT = 20;
  private static final int URGENT_PER_MINUTE_IN_BULK = 750;
  private static final int OTHERS_PER_MINUTE_IN_BULK = 250;
  private static final int MAX_QUEUED = 10_000;
  private static final Duration TICK = Duration.ofMillis(1000 / PER_SECOND);

  private final Timer timer;
  private final BooleanSupplier inBulkPublish;

  // Guarded by this.
  private final Map<Object, Runnable> urgent = new LinkedHashMap<>();
  private final Map<Object, Runnable> others = new LinkedHashMap<>();
  private final Queue<Long> lastMinute = new ArrayDeque<>();
  private double leftThisSecond = PER_SECOND;
  private long refilledAt;
  private long pausedUntil;
  private boolean draining;

  RefetchBudget(Timer timer, BooleanSupplier inBulkPublish) {
    this.timer = timer;
    this.inBulkPublish = inBulkPublish;
    this.refilledAt = timer.now();
    this.pausedUntil = refilledAt;
  }

  /** Takes a permit, or else queues the refetch to be run on the timer's thread in its turn. */
  synchronized boolean tryAcquire(Object key, boolean isUrgent, Runnable refetch) {
    Map<Object, Runnable> queue = isUrgent ? urgent : others;
    if (isUrgent) {
      others.remove(key);
    }
    if (urgent.isEmpty() && queue.isEmpty() && take(isUrgent)) {
      return true;
    }
    if (queue.size() < MAX_QUEUED && !urgent.containsKey(key)) {
      queue.putIfAbsent(key, refetch);
    }
    if (!draining) {
      draining = true;
      var unused = timer.after(TICK.toNanos(), this::drain);
    }
    return false;
  }

  /** A pause is not prolonged, or a steady flow of 429s would never let it end. */
  synchronized void pauseFor(Duration wait) {
    if (!isPaused()) {
      pausedUntil = timer.now() + wait.toNanos();
    }
  }

  synchronized boolean isPaused() {
    return pausedUntil - timer.now() > 0;
  }

  private void drain() {
    List<Runnable> due = new ArrayList<>();
    synchronized (this) {
      takeFrom(urgent, true, due);
      takeFrom(others, false, due);
      draining = !urgent.isEmpty() || !others.isEmpty();
      if (draining) {
        var unused = timer.after(TICK.toNanos(), this::drain);
      }
    }
    due.forEach(Runnable::run);
  }

  private void takeFrom(Map<Object, Runnable> queue, boolean isUrgent, List<Runnable> due) {
    for (Iterator<Runnable> queued = queue.values().iterator();
        queued.hasNext() && take(isUrgent); ) {
      due.add(queued.next());
      queued.remove();
    }
  }

  private boolean take(boolean isUrgent) {
    long now = timer.now();
    leftThisSecond =
        Math.min(PER_SECOND, leftThisSecond + PER_SECOND * (now - refilledAt) / SECOND);
    refilledAt = now;
    while (!lastMinute.isEmpty() && now - lastMinute.element() >= 60 * SECOND) {
      lastMinute.remove();
    }
    int extra = isUrgent ? LEFT_FOR_URGENT : 0;
    int inBulk = isUrgent ? URGENT_PER_MINUTE_IN_BULK : OTHERS_PER_MINUTE_IN_BULK;
    int perMinute = inBulkPublish.getAsBoolean() ? inBulk : PER_MINUTE - LEFT_FOR_URGENT + extra;
    if (isPaused() || leftThisSecond + extra < 1 || lastMinute.size() >= perMinute) {
      return false;
    }
    leftThisSecond--;
    lastMinute.add(now);
    return true;
  }
}
