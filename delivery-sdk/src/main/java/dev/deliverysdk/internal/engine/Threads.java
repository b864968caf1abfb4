package dev.deliverysdk.internal.engine;

import static java.util.concurrent.CompletableFuture.completedFuture;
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
import org.jspecify.annotations.Nullable;

/**
 * A client's threads, all daemons. Workers are started as needed, and end when idle. As an executor
 * it runs the steps of calls, on workers that callbacks cannot take.
 */
public final class Threads implements Executor, Timer, AutoCloseable {
  /**
   * With those of {@link Callbacks}, and the threads for I/O, DNS and the timer, this is under 256.
   */
  private static final int STEP_WORKERS = 120;

  private static final Duration WORKER_IDLE = Duration.ofSeconds(10);
  private static final Duration CLOSE_PATIENCE = Duration.ofMillis(500);
  private static final AtomicInteger NUMBERS = new AtomicInteger();

  // One timer serves all open clients. Guarded by the class.
  private static @Nullable ScheduledThreadPoolExecutor sharedTimer;
  private static int openClients;

  /** Weak, so that it forgets workers that have ended. */
  private final Set<Thread> started =
      Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

  private final ScheduledThreadPoolExecutor timer = openTimer();
  private final ThreadPoolExecutor workers =
      new ThreadPoolExecutor(
          0,
          Integer.MAX_VALUE,
          WORKER_IDLE.toNanos(),
          NANOSECONDS,
          new SynchronousQueue<>(),
          factory("worker"));
  private final Executor steps = limitedTo(STEP_WORKERS);
  private volatile boolean closed;

  public ThreadFactory factory(String role) {
    return task -> {
      Thread thread = daemon(role, task);
      started.add(thread);
      return thread;
    };
  }

  @Override
  public void execute(Runnable task) {
    steps.execute(task);
  }

  @Override
  public long now() {
    return System.nanoTime();
  }

  @Override
  public Future<?> after(long nanos, Runnable task) {
    return closed ? completedFuture(null) : timer.schedule(task, nanos, NANOSECONDS);
  }

  LimitedExecutor limitedTo(int limit) {
    return new LimitedExecutor(workers, limit);
  }

  /**
   * Waits for the threads to end, but not for long, as a callback may be holding one. The workers
   * are not shut down, since callbacks that are still queued must run.
   */
  @Override
  public void close() {
    closed = true;
    workers.setKeepAliveTime(1, NANOSECONDS);
    long giveUpAt = now() + CLOSE_PATIENCE.toNanos();
    boolean last = closeTimer(timer);
    try {
      for (Thread thread : started.toArray(new Thread[0])) {
        if (thread != Thread.currentThread()) {
          NANOSECONDS.timedJoin(thread, giveUpAt - now());
        }
      }
      var unused = last && timer.awaitTermination(giveUpAt - now(), NANOSECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private static synchronized ScheduledThreadPoolExecutor openTimer() {
    if (sharedTimer == null) {
      ScheduledThreadPoolExecutor timer =
          new ScheduledThreadPoolExecutor(
              1, Threads::timerThread, new ThreadPoolExecutor.DiscardPolicy());
      timer.setRemoveOnCancelPolicy(true);
      timer.prestartCoreThread();
      sharedTimer = timer;
    }
    openClients++;
    return sharedTimer;
  }

  private static synchronized boolean closeTimer(ScheduledThreadPoolExecutor timer) {
    if (--openClients == 0) {
      timer.shutdownNow();
      sharedTimer = null;
    }
    return openClients == 0;
  }

  /** It may outlive the application that started it, and must not keep that one's classes. */
  private static Thread timerThread(Runnable task) {
    Thread thread = daemon("timer", task);
    thread.setContextClassLoader(Threads.class.getClassLoader());
    return thread;
  }

  private static Thread daemon(String role, Runnable task) {
    Thread thread =
        new Thread(null, task, "delivery-" + role + "-" + NUMBERS.incrementAndGet(), 0, false);
    thread.setDaemon(true);
    return thread;
  }
}
