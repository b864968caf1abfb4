package dev.deliverysdk.internal.engine;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Runs one call's tasks one at a time, so that its state needs no locks. A mailbox starts out held
 * by the caller's thread, which then either lends itself or leaves the work to others.
 */
public final class Mailbox implements Executor {
  private final Executor workers;
  private final Queue<Runnable> tasks = new ConcurrentLinkedQueue<>();

  /** The tasks not yet finished, plus one for as long as the caller holds the mailbox. */
  private final AtomicInteger load = new AtomicInteger(1);

  private volatile @Nullable Thread lender;

  public Mailbox(Executor workers) {
    this.workers = workers;
  }

  @Override
  public void execute(Runnable task) {
    tasks.add(task);
    if (load.getAndIncrement() == 0) {
      workers.execute(this::drain);
    } else {
      LockSupport.unpark(lender);
    }
  }

  /** Leaves all tasks to the workers. A mailbox with nothing to do holds no thread. */
  public void handOver() {
    if (load.decrementAndGet() > 0) {
      workers.execute(this::drain);
    }
  }

  /**
   * Runs tasks on this thread until they have completed the result. A caller that would block
   * anyway saves a switch of threads, and gets stack traces that show its own code.
   */
  public void runUntil(Future<?> result) throws InterruptedException {
    lender = Thread.currentThread();
    try {
      while (!result.isDone()) {
        if (Thread.interrupted()) {
          throw new InterruptedException();
        }
        if (load.get() > 1) {
          load.decrementAndGet();
          tasks.remove().run();
        } else {
          LockSupport.park(this);
        }
      }
    } finally {
      lender = null;
    }
  }

  /**
   * Takes an idle mailbox back, runs its tasks until there is a result or an interrupt, and hands
   * it over again. It leaves a busy one to its worker.
   */
  public void helpUntil(Future<?> result) {
    if (!load.compareAndSet(0, 1)) {
      return;
    }
    try {
      runUntil(result);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      handOver();
    }
  }

  private void drain() {
    do {
      tasks.remove().run();
    } while (load.decrementAndGet() > 0);
  }
}
