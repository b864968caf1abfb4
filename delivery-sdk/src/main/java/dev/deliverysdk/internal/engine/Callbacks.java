package dev.deliverysdk.internal.engine;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Runs the callbacks of a client's futures, on the user's executor or on a bounded number of
 * threads.
 *
 * <p>Suppose that all 96 threads run callbacks, and each starts a call and waits for it with {@code
 * allOf}, which we cannot see. Those calls' own callbacks would never get a thread. So a call that
 * a running callback started is one level deeper, and each level may use two threads more than the
 * one above. The user's executor knows no levels. If it does not take such a call's callbacks in
 * time, they run on one of our threads.
 */
public final class Callbacks {
  /** How long callbacks are left to their executor while somebody may be waiting for them. */
  static final long PATIENCE = SECONDS.toNanos(2);

  private static final int THREADS = 96;

  private static final ThreadLocal<@Nullable Callback> CURRENT = new ThreadLocal<>();

  private final LimitedExecutor ours;
  private final @Nullable Executor usersExecutor;

  private static final class Callback {
    final @Nullable Callback outer;
    final int depth;
    final AtomicBoolean claimed = new AtomicBoolean();
    final CountDownLatch started = new CountDownLatch(1);
    volatile boolean returned;

    Callback(@Nullable Callback outer) {
      this.outer = outer;
      this.depth = outer == null ? 0 : outer.depth + 1;
    }

    void runOnce(Runnable task) {
      if (claimed.getAndSet(true)) {
        return;
      }
      started.countDown();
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
    this.ours = threads.limitedTo(THREADS);
    this.usersExecutor = usersExecutor;
  }

  static boolean isInCallback() {
    return CURRENT.get() != null;
  }

  static void runHere(Runnable task) {
    new Callback(CURRENT.get()).runOnce(task);
  }

  /** Must be called on the thread that starts the call. */
  Executor forNewCall() {
    Callback starter = CURRENT.get();
    long startedAt = System.nanoTime();
    return task -> {
      Callback callback = new Callback(stillRunning(starter));
      if (usersExecutor != null && callback.outer != null) {
        ours.execute(() -> takeBack(callback, task), callback.depth, startedAt);
      }
      ours.execute(() -> handOver(callback, task), callback.depth, startedAt);
    };
  }

  /** This happens on one of our threads, since the user's executor may block or run the task. */
  private void handOver(Callback callback, Runnable task) {
    try {
      requireNonNullElse(usersExecutor, (Executor) Runnable::run)
          .execute(() -> callback.runOnce(task));
    } catch (RuntimeException | Error refused) {
      callback.runOnce(task);
    }
  }

  private static void takeBack(Callback callback, Runnable task) {
    try {
      if (!callback.started.await(PATIENCE, NANOSECONDS) && stillRunning(callback.outer) != null) {
        callback.runOnce(task);
      }
    } catch (InterruptedException e) {
      callback.runOnce(task);
    }
  }

  /** This callback or the nearest one that led to it, unless they have all returned. */
  private static @Nullable Callback stillRunning(@Nullable Callback callback) {
    return callback == null || !callback.returned ? callback : stillRunning(callback.outer);
  }
}
