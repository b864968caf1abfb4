package dev.deliverysdk.internal.engine;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Runs the callbacks of a client's futures, on the user's executor or on a bounded number of
 * threads.
 *
 * <p>A callback may wait for another call in a way that we cannot see, as with {@code allOf}. If
 * all threads did, that call's callbacks would never run. So callbacks have a rank. Those of a call
 * that a running callback started come first, and then those of earlier calls. One that ranks
 * before all that are running gets a thread from a reserve. The user's executor knows no ranks, so
 * a call that a running callback started comes back to our threads if that executor does not take
 * it in time.
 */
public final class Callbacks {
  /** How long callbacks are left to their executor while somebody may be waiting for them. */
  static final long PATIENCE = SECONDS.toNanos(2);

  private static final int THREADS = 96;
  private static final int RESERVE = 32;
  private static final ThreadLocal<@Nullable Callback> CURRENT = new ThreadLocal<>();

  private final AtomicLong calls = new AtomicLong();
  private final LimitedExecutor ours;
  private final Executor usersExecutor;

  private static final class Callback {
    final @Nullable Callback outer;
    final int depth;
    final CompletableFuture<?> started = new CompletableFuture<>();
    volatile boolean returned;

    Callback(@Nullable Callback outer) {
      this.outer = outer;
      this.depth = outer == null ? 0 : outer.depth + 1;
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
    this.ours = threads.limitedTo(THREADS, RESERVE);
    this.usersExecutor = requireNonNullElse(usersExecutor, Runnable::run);
  }

  static boolean isInCallback() {
    return CURRENT.get() != null;
  }

  /** Must be called on the thread that starts the call. */
  Executor forNewCall() {
    Callback starter = CURRENT.get();
    long number = calls.incrementAndGet();
    return task -> {
      Callback callback = new Callback(stillRunning(starter));
      ours.execute(
          new LimitedExecutor.Task(callback.depth, number, () -> handToUser(callback, task)));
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
