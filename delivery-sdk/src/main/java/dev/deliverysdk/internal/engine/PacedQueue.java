package dev.deliverysdk.internal.engine;

import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** Lets requests leave in order, as a schedule allows. Thread-safe. */
@SuppressWarnings("CollectionUndefinedEquality") // A future is equal only to itself.
final class PacedQueue {
  /** Called under the queue's lock. Times are nanoseconds. */
  interface Schedule {
    /** How long until the next request may leave. */
    long delay(long now);

    void departed(long now);

    /** Nobody is waiting, as when all withdrew before their time came. */
    default void idle() {}
  }

  private final Timer timer;
  private final Schedule schedule;
  private final Set<CompletableFuture<?>> queue = new LinkedHashSet<>();
  private @Nullable Future<?> alarm;

  PacedQueue(Timer timer, Schedule schedule) {
    this.timer = timer;
    this.schedule = schedule;
  }

  /**
   * Completes the turn when it has come. Completing it otherwise withdraws it, at no cost to
   * others.
   */
  synchronized void enter(CompletableFuture<?> turn) {
    queue.add(turn);
    Futures.whenDone(turn, () -> withdraw(turn));
    if (alarm == null) {
      release();
    }
  }

  /** Asks the schedule again, now. */
  synchronized void release() {
    if (alarm != null) {
      alarm.cancel(false);
      alarm = null;
    }
    while (!queue.isEmpty()) {
      CompletableFuture<?> first = queue.iterator().next();
      try {
        long now = timer.now();
        long delay = schedule.delay(now);
        if (delay > 0) {
          alarm = timer.after(delay, this::release);
          return;
        }
        schedule.departed(now);
        first.complete(null);
      } catch (RuntimeException | Error inUsersLimiter) {
        first.completeExceptionally(inUsersLimiter);
      }
      queue.remove(first);
    }
    schedule.idle();
  }

  private synchronized void withdraw(CompletableFuture<?> turn) {
    queue.remove(turn);
  }
}
