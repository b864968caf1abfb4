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

  /** Completes on the timer's thread. Cancelling it frees the timer. */
  default CompletableFuture<?> alarm(long nanos) {
    CompletableFuture<@Nullable Void> alarm = new CompletableFuture<>();
    Future<?> task = after(nanos, () -> alarm.complete(null));
    Futures.whenDone(alarm, () -> task.cancel(false));
    return alarm;
  }
}
