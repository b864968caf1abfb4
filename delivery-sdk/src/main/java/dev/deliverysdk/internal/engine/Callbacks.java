package dev.deliverysdk.internal.engine;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * Runs the callbacks of a client's futures, on the user's executor or on a bounded number of
 * threads.
 *
 * <p>A callback may start another call and wait for it in a way that we cannot see, as on a latch.
 * Were that call's callbacks to queue for the same threads, all could end up waiting for each
 * other. So if the callback that started a call is still running when the call ends, the call's own
 * callbacks run one level down, on other threads.
 */
public final class Callbacks {
  private static final List<Integer> THREADS_BY_LEVEL = List.of(96, 24, 6, 2);
  private static final ThreadLocal<@Nullable Callback> CURRENT = new ThreadLocal<>();

  private final List<Executor> levels;
  private final Executor usersExecutor;

  private static final class Callback {
    final @Nullable Callback outer;
    final int level;
    volatile boolean returned;

    Callback(@Nullable Callback outer) {
      this.outer = outer;
      this.level = outer == null ? 0 : Math.min(outer.level + 1, THREADS_BY_LEVEL.size() - 1);
    }

    void run(Runnable task) {
      Callback before = CURRENT.get();
      CURRENT.set(this);
      try {
        task.run();
      } finally {
        returned = true;
        CURRENT.set(before);
      }
    }
  }

  public Callbacks(Threads threads, @Nullable Executor usersExecutor) {
    this.levels = THREADS_BY_LEVEL.stream().map(threads::limitedTo).toList();
    this.usersExecutor = requireNonNullElse(usersExecutor, Runnable::run);
  }

  static boolean isInCallback() {
    return CURRENT.get() != null;
  }

  /** Must be called on the thread that starts the call. */
  Executor forNewCall() {
    Callback starter = CURRENT.get();
    return task -> {
      Callback outer = starter;
      while (outer != null && outer.returned) {
        outer = outer.outer;
      }
      Callback callback = new Callback(outer);
      levels.get(callback.level).execute(() -> handToUser(() -> callback.run(task)));
    };
  }

  /**
   * This happens on one of our threads, since the user's executor may block or run the task itself.
   */
  private void handToUser(Runnable callback) {
    try {
      usersExecutor.execute(callback);
    } catch (RuntimeException | Error refused) {
      callback.run();
    }
  }
}
