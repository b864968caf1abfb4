package dev.deliverysdk.internal.engine;

import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * Lets requests through in order, as a schedule allows. One that withdraws costs the others
 * nothing.
 */
final class Turnstile {
  /** Called under the turnstile's lock. Times are nanoseconds. */
  interface Schedule {
    /** How long until the next request may pass. */
    long delay(long now);

    void passed(long now);

    /** Nobody is waiting, as when all withdrew before their time came. */
    default void idle() {}
  }

  private final Timer timer;
  private final Schedule schedule;
  private final Set<Runnable> queue = new LinkedHashSet<>();
  private @Nullable Future<?> alarm;

  Turnstile(Timer timer, Schedule schedule) {
    this.timer = timer;
    this.schedule = schedule;
  }

  /**
   * Queues a request, and tells whether it has to wait. The action runs under the lock, so it must
   * only hand off.
   */
  synchronized boolean enter(Runnable go) {
    queue.add(go);
    if (alarm == null) {
      release();
    }
    return queue.contains(go);
  }

  synchronized void withdraw(Runnable go) {
    queue.remove(go);
  }

  /** Asks the schedule again, now. */
  synchronized void release() {
    if (alarm != null) {
      alarm.cancel(false);
      alarm = null;
    }
    for (Iterator<Runnable> waiting = queue.iterator(); waiting.hasNext(); ) {
      long now = timer.now();
      long delay = schedule.delay(now);
      if (delay > 0) {
        alarm = timer.after(delay, this::release);
        return;
      }
      Runnable go = waiting.next();
      waiting.remove();
      schedule.passed(now);
      go.run();
    }
    schedule.idle();
  }
}
