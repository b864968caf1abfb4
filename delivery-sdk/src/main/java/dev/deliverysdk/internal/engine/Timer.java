package dev.deliverysdk.internal.engine;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** Time, in nanoseconds, and tasks for later. */
public interface Timer {
  /** The time since an arbitrary origin. */
  long now();

  /** Runs a task later. It must be brief, and must not be user code. */
  Future<?> after(long nanos, Runnable task);

  /** Runs a task later, unless a future has completed by then. */
  default void unlessDone(CompletableFuture<?> future, long nanos, Runnable task) {
    Future<?> scheduled = after(nanos, task);
    Futures.whenDone(future, () -> scheduled.cancel(false));
  }

  /** Completes on the timer's thread. Cancelling it frees the timer. */
  default CompletableFuture<?> alarm(long nanos) {
    CompletableFuture<@Nullable Void> alarm = new CompletableFuture<>();
    unlessDone(alarm, nanos, () -> alarm.complete(null));
    return alarm;
  }
}
