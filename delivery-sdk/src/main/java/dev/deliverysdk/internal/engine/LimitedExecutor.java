package dev.deliverysdk.internal.engine;

import java.util.Comparator;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs a limited number of tasks at once on another executor, and queues the rest: the deepest
 * first, and then the oldest. Running tasks may be waiting for a deeper or an older one, so those
 * may exceed the limit by up to 32.
 */
final class LimitedExecutor implements Executor {
  private static final Logger LOG = LoggerFactory.getLogger("dev.deliverysdk");

  private static final int MAX_EXTRA = 32;
  private static final int EXTRA_FOR_EACH_DEPTH = 2;
  private static final int EXTRA_FOR_THE_FIRST_IN_RANK = 8;

  private record Task(int depth, long since, long number, Runnable work) {}

  private static final Comparator<Task> RANK =
      Comparator.comparingInt(Task::depth)
          .reversed()
          .thenComparingLong(Task::since)
          .thenComparingLong(Task::number);

  private final Executor threads;
  private final int limit;

  // Guarded by this.
  private final NavigableSet<Task> queued = new TreeSet<>(RANK);
  private final NavigableSet<Task> running = new TreeSet<>(RANK);
  private long submitted;

  LimitedExecutor(Executor threads, int limit) {
    this.threads = threads;
    this.limit = limit;
  }

  @Override
  public void execute(Runnable work) {
    execute(work, 0, 0);
  }

  void execute(Runnable work, int depth, long since) {
    Task first;
    synchronized (this) {
      queued.add(new Task(depth, since, submitted++, work));
      first = admit();
    }
    if (first == null) {
      return;
    }
    try {
      threads.execute(() -> drain(first));
    } catch (OutOfMemoryError noThread) {
      // It is better to hold up this thread than to leave a call pending for ever.
      drain(first);
    }
  }

  private void drain(Task first) {
    for (Task task = first; task != null; task = after(task)) {
      try {
        task.work().run();
      } catch (RuntimeException | Error e) {
        LOG.error("A task of the client failed", e);
      }
      // One task's interrupt must not fail the next one's calls.
      var unused = Thread.interrupted();
    }
  }

  private synchronized @Nullable Task after(Task finished) {
    running.remove(finished);
    return admit();
  }

  private @Nullable Task admit() {
    if (queued.isEmpty()) {
      return null;
    }
    boolean ranksFirst = !running.isEmpty() && RANK.compare(queued.first(), running.first()) < 0;
    int extra =
        EXTRA_FOR_EACH_DEPTH * queued.first().depth()
            + (ranksFirst ? EXTRA_FOR_THE_FIRST_IN_RANK : 0);
    if (running.size() >= limit + Math.min(extra, MAX_EXTRA)) {
      return null;
    }
    running.add(queued.first());
    return queued.pollFirst();
  }
}
