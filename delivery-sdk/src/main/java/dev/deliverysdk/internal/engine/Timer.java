package dev.deliverysdk.internal.engine;

import java.util.concurrent.Future;

/** Time, as far as pacing needs it. */
public interface Timer {
  /** Nanoseconds from an arbitrary origin. */
  long now();

  /** Runs a task later. It must be brief, and must not be user code. */
  Future<?> after(long nanos, Runnable task);
}
