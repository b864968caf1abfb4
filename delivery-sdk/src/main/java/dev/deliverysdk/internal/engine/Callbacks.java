package dev.deliverysdk.internal.engine;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * Runs the callbacks of a client's futures, on the user's executor or on a bounded number of
 * threads.
 *
 * <p>A callback may start another call and wait for it in a way that we cannot see, as on a latch.
 * Were that call's callbacks to queue for the same threads, all could end up waiting for each
 * other. So if the callback that started a call is still running when the call ends, the call's own
 * callbacks run one level down, on other threads. The user's executor has no levels, so such
 * callbacks come back to our threads if it does not start them in time.
 */
public final class Callbacks {
  /** How long callbacks are left to their executor while somebody may be waiting for them. */
  static final long PATIENCE = SECONDS.toNanos(2);

  private static final List<Integer> THREADS_BY_LEVEL = List.of(96, 24, 6, 2);
  private static final ThreadLocal<@Nullable Callback> CURRENT = new ThreadLocal<>();

  private final List<Executor> levels;
  private final Executor usersExecutor;

  private static final class Callback {
    final @Nullable Callback outer;
    final int level;
    final CompletableFuture<?> started = new CompletableFuture<>();
    volatile boolean returned;

    Callback(@Nullable Callback outer) {
      this.outer = outer;
      this.level = outer == null ? 0 : Math.min(outer.level + 1, THREADS_BY_LEVEL.size() - 1);
    }

    void runOnce(Runnable task) {
      if (!started.complete(null)) {
        return;
      }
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
      Callback callback = new Callback(stillRunning(starter));
      levels.get(callback.level).execute(() -> handToUser(callback, task));
    };
  }

  /** This happens on one of our threads, since the user's executor may block or run the task. */
  private void handToUser(Callback callback, Runnable task) {
    try {
      usersExecutor.execute(() -> callback.runOnce(task));
      if (callback.outer != null) {
        Futures.await(callback.started, PATIENCE);
      }
      if (stillRunning(callback.outer) != null) {
        callback.runOnce(task);
      }
    } catch (RuntimeException | Error | InterruptedException refused) {
      callback.runOnce(task);
    }
  }

  /** This callback or the nearest one that led to it, unless they have all returned. */
  private static @Nullable Callback stillRunning(@Nullable Callback callback) {
    return callback == null || !callback.returned ? callback : stillRunning(callback.outer);
  }
}
