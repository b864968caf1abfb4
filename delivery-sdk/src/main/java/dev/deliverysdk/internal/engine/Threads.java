package dev.deliverysdk.internal.engine;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.time.Duration;
import java.util.Collections;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A client's threads, all daemons. Workers grow in number as needed, because they run user code: a
 * callback that blocks, even on another call, must not hold up anything else.
 */
public final class Threads implements Executor, Timer, AutoCloseable {
  private static final Duration WORKER_IDLE = Duration.ofSeconds(10);
  private static final Duration CLOSE_PATIENCE = Duration.ofSeconds(1);
  private static final AtomicInteger NUMBERS = new AtomicInteger();

  /** Weak, so that it forgets workers that have retired. */
  private final Set<Thread> started =
      Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

  private final ThreadPoolExecutor workers;
  private final ScheduledThreadPoolExecutor timer;

  public Threads() {
    // After close, a last task runs where it is offered, so that no future is left pending.
    workers =
        new ThreadPoolExecutor(
            0,
            Integer.MAX_VALUE,
            WORKER_IDLE.toMillis(),
            MILLISECONDS,
            new SynchronousQueue<>(),
            factory("worker"),
            (task, executor) -> task.run());
    timer =
        new ScheduledThreadPoolExecutor(
            1, factory("timer"), new ThreadPoolExecutor.DiscardPolicy());
    timer.setRemoveOnCancelPolicy(true);
  }

  public ThreadFactory factory(String role) {
    return task -> {
      Thread thread =
          new Thread(null, task, "delivery-" + role + "-" + NUMBERS.incrementAndGet(), 0, false);
      thread.setDaemon(true);
      started.add(thread);
      return thread;
    };
  }

  @Override
  public void execute(Runnable task) {
    workers.execute(task);
  }

  @Override
  public long now() {
    return System.nanoTime();
  }

  @Override
  public Future<?> after(long nanos, Runnable task) {
    return timer.schedule(task, nanos, NANOSECONDS);
  }

  /** Repeats a brief task until closed. */
  public void every(Duration period, Runnable task) {
    var unused =
        timer.scheduleWithFixedDelay(task, period.toNanos(), period.toNanos(), NANOSECONDS);
  }

  /** Waits for the threads to end, but not for long, as a user's callback may be holding one. */
  @Override
  public void close() {
    timer.shutdownNow();
    workers.shutdown();
    long giveUpAt = now() + CLOSE_PATIENCE.toNanos();
    try {
      for (Thread thread : started.toArray(new Thread[0])) {
        if (thread != Thread.currentThread()) {
          NANOSECONDS.timedJoin(thread, giveUpAt - now());
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
