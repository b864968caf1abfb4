package dev.deliverysdk.internal.engine;

import static java.util.Objects.requireNonNullElse;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * Runs the callbacks of a client's futures, on a bounded number of threads.
 *
 * <p>A callback may start another call and wait for it. Were that call's callbacks to queue for the
 * same threads, all could end up waiting for each other. So if the callback that started a call is
 * still running when the call ends, the call's own callbacks run one level down, on other threads.
 */
public final class Callbacks {
  /** Each level has a quarter of the threads of the one above, and at least one. */
  private static final int TOP_LEVEL_THREADS = 112;

  private static final ThreadLocal<@Nullable Callback> CURRENT = new ThreadLocal<>();

  private final Threads threads;
  private final Executor usersExecutor;
  private final Map<Integer, Executor> levels = new ConcurrentHashMap<>();

  private static final class Callback {
    final @Nullable Callback waiting;
    final int level;
    volatile boolean returned;

    Callback(@Nullable Callback waiting) {
      this.waiting = waiting;
      this.level = waiting == null ? 0 : waiting.level + 1;
    }

    void run(Runnable task) {
      Callback outer = CURRENT.get();
      CURRENT.set(this);
      try {
        task.run();
      } finally {
        returned = true;
        CURRENT.set(outer);
      }
    }
  }

  /** Takes the executor for the top level, if the user has given one. */
  public Callbacks(Threads threads, @Nullable Executor usersExecutor) {
    this.threads = threads;
    this.usersExecutor = requireNonNullElse(usersExecutor, Runnable::run);
  }

  /** Must be called on the thread that starts the call. */
  Executor forNewCall() {
    Callback starter = CURRENT.get();
    return task -> {
      Callback waiting = starter;
      while (waiting != null && waiting.returned) {
        waiting = waiting.waiting;
      }
      Callback callback = new Callback(waiting);
      // The user's executor is called from one of our threads, since it may block or run the task.
      levels
          .computeIfAbsent(callback.level, this::newLevel)
          .execute(() -> dispatch(callback.level, () -> callback.run(task)));
    };
  }

  private Executor newLevel(int level) {
    return threads.limitedTo((int) Math.max(1, TOP_LEVEL_THREADS / Math.pow(4, level)));
  }

  private void dispatch(int level, Runnable callback) {
    try {
      (level == 0 ? usersExecutor : (Executor) Runnable::run).execute(callback);
    } catch (RuntimeException refused) {
      callback.run();
    }
  }
}
