package dev.deliverysdk.internal.engine;

import static java.util.Objects.requireNonNullElse;

import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.slf4j.MDC;

/**
 * Runs one call's steps one at a time, so that its state needs no locks. It starts out held by the
 * caller's thread, which then either runs the steps itself or leaves them to workers.
 */
final class SerialExecutor implements Executor {
  private final Executor workers;
  private final Queue<Runnable> steps = new ConcurrentLinkedQueue<>();

  /** The steps not yet finished, plus one for as long as the caller holds the executor. */
  private final AtomicInteger load = new AtomicInteger(1);

  private volatile @Nullable Thread caller;
  private @Nullable Map<String, String> callersMdc;

  SerialExecutor(Executor workers) {
    this.workers = workers;
  }

  @Override
  public void execute(Runnable step) {
    steps.add(step);
    if (load.getAndIncrement() == 0) {
      workers.execute(this::drain);
    } else {
      LockSupport.unpark(caller);
    }
  }

  /** Leaves all steps to the workers. A call with nothing to do holds no thread. */
  void handOver() {
    callersMdc = MDC.getCopyOfContextMap();
    if (load.decrementAndGet() > 0) {
      workers.execute(this::drain);
    }
  }

  /**
   * Runs steps on this thread until the result is done. An interrupt is reported, and stays set.
   */
  void runUntil(Future<?> result, Runnable onInterrupt) {
    caller = Thread.currentThread();
    boolean interrupted = false;
    while (!result.isDone()) {
      if (Thread.interrupted()) {
        interrupted = true;
        onInterrupt.run();
      }
      if (load.get() > 1) {
        load.decrementAndGet();
        steps.remove().run();
      } else {
        LockSupport.park(this);
      }
    }
    caller = null;
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private void drain() {
    Map<String, String> own = MDC.getCopyOfContextMap();
    MDC.setContextMap(requireNonNullElse(callersMdc, Map.of()));
    do {
      steps.remove().run();
    } while (load.decrementAndGet() > 0);
    MDC.setContextMap(requireNonNullElse(own, Map.of()));
  }
}
