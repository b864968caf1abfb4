package dev.deliverysdk.internal.engine;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs a limited number of tasks at once on another executor, and queues the rest in order. */
final class LimitedExecutor implements Executor {
  private static final Logger LOG = LoggerFactory.getLogger("dev.deliverysdk");

  private final Executor threads;
  private final int limit;

  // Guarded by this.
  private final Queue<Runnable> queue = new ArrayDeque<>();
  private int running;

  LimitedExecutor(Executor threads, int limit) {
    this.threads = threads;
    this.limit = limit;
  }

  @Override
  public void execute(Runnable task) {
    synchronized (this) {
      if (running == limit) {
        queue.add(task);
        return;
      }
      running++;
    }
    try {
      threads.execute(() -> drain(task));
    } catch (OutOfMemoryError noThread) {
      // It is better to hold up this thread than to leave a call pending for ever.
      drain(task);
    }
  }

  private void drain(Runnable first) {
    for (Runnable task = first; task != null; task = next()) {
      try {
        task.run();
      } catch (RuntimeException | Error e) {
        LOG.error("A task of the client failed", e);
      }
      // One task's interrupt must not fail the next one's calls.
      var unused = Thread.interrupted();
    }
  }

  private synchronized @Nullable Runnable next() {
    if (queue.isEmpty()) {
      running--;
    }
    return queue.poll();
  }
}
