package dev.deliverysdk.internal.engine;

import java.util.Comparator;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs a limited number of tasks at once on another executor, and queues the rest by rank. A task
 * that ranks before all that are running may also take a thread from the reserve.
 */
final class LimitedExecutor {
  private static final Logger LOG = LoggerFactory.getLogger("dev.deliverysdk");

  /** Deeper tasks rank first, and then earlier ones. No two have the same number. */
  record Task(int depth, long number, Runnable work) {}

  private static final Comparator<Task> RANK =
      Comparator.comparingInt(Task::depth).reversed().thenComparingLong(Task::number);

  private final Executor threads;
  private final int limit;
  private final int reserve;

  // Guarded by this.
  private final NavigableSet<Task> queued = new TreeSet<>(RANK);
  private final NavigableSet<Task> running = new TreeSet<>(RANK);

  LimitedExecutor(Executor threads, int limit, int reserve) {
    this.threads = threads;
    this.limit = limit;
    this.reserve = reserve;
  }

  void execute(Task task) {
    Task first;
    synchronized (this) {
      queued.add(task);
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
    if (running.size() >= limit + (ranksFirst ? reserve : 0)) {
      return null;
    }
    running.add(queued.first());
    return queued.pollFirst();
  }
}
