package dev.deliverysdk.internal.engine;

import dev.deliverysdk.DeliveryException;
import dev.deliverysdk.DeliveryTimeoutException;
import dev.deliverysdk.DeliveryTransportException;
import dev.deliverysdk.StopReason;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What the stages share for one call: its deadline, its serial executor, its cancellation and its
 * events. Any thread may stop the call. All else happens in the serial executor.
 */
public final class CallScope {
  private final Threads threads;
  private final Duration timeout;
  private final long startedAt = System.nanoTime();
  private final SerialExecutor steps;
  private final CallEvents events;
  private final Trouble trouble = new Trouble();
  private final Set<Runnable> cleanUps = new LinkedHashSet<>();

  /** Once the call is stopped, gives the failure of a wait from what it was waiting for. */
  private volatile @Nullable Function<String, RuntimeException> stop;

  CallScope(Threads threads, Duration timeout, SerialExecutor steps, CallEvents events) {
    this.threads = threads;
    this.timeout = timeout;
    this.steps = steps;
    this.events = events;
  }

  public CallEvents events() {
    return events;
  }

  public Trouble trouble() {
    return trouble;
  }

  public long nanosElapsed() {
    return System.nanoTime() - startedAt;
  }

  public long nanosLeft() {
    return timeout.toNanos() - nanosElapsed();
  }

  /**
   * Goes on in the serial executor once a future completes. If the call is stopped first, the
   * future is cancelled, and the result fails with the reason.
   *
   * @param what completes "while waiting for" in the message of a timeout
   */
  public <T> CompletableFuture<T> await(CompletableFuture<T> pending, String what) {
    if (stop == null && pending.isDone()) {
      return pending;
    }
    CompletableFuture<T> resumed = new CompletableFuture<>();
    Runnable resume =
        () -> {
          Function<String, RuntimeException> stopped = stop;
          if (stopped == null) {
            Futures.forward(pending, resumed);
          } else if (!resumed.isDone()) {
            pending.cancel(false);
            resumed.completeExceptionally(stopped.apply(what));
          }
        };
    if (stop != null) {
      resume.run();
    } else {
      cleanUps.add(resume);
      Futures.whenDone(pending, () -> steps.execute(() -> runOnce(resume)));
    }
    return resumed;
  }

  /** Waits without holding a thread. */
  public CompletableFuture<?> sleep(long nanos, String what) {
    return await(alarm(nanos), what);
  }

  /** Completes on the timer's thread, unless it is cancelled. */
  public CompletableFuture<?> alarm(long nanos) {
    return threads.alarm(nanos);
  }

  /** Runs an action in the serial executor when the call stops or ends. */
  void onEnd(Runnable action) {
    if (stop == null) {
      cleanUps.add(action);
    } else {
      action.run();
    }
  }

  /** Fails every wait of the call, now and later, with a {@link CancellationException}. */
  public void cancel() {
    stop(what -> new CancellationException());
  }

  /** Fails every wait of the call, now and later, for this reason. */
  void stop(StopReason reason) {
    stop(what -> failure(reason, what));
  }

  DeliveryException failure(StopReason reason, String waitingFor) {
    DeliveryException failure =
        switch (reason) {
          case CLOSED -> new DeliveryTransportException("The client is closed", false, null);
          case INTERRUPTED ->
              new DeliveryTransportException(
                  "The call was interrupted", false, new InterruptedException());
          case BULKHEAD_FULL ->
              new DeliveryTransportException(
                  "The API is throttling, failing or silent, and too many threads wait for it already",
                  true,
                  trouble.lastFailure());
          default ->
              new DeliveryTimeoutException(
                  "No result within the timeout of "
                      + timeout.toMillis()
                      + " ms, while waiting for "
                      + waitingFor,
                  trouble.lastFailure());
        };
    return failure.stopped(0, reason);
  }

  /** Cancels what is still under way, such as the other parts of a lookup that has failed. */
  void end() {
    if (stop == null) {
      stop = what -> new CancellationException();
    }
    runCleanUps();
  }

  /** Ends the hold that the thread which made the call has on its serial executor. */
  public void leaveToWorkers() {
    steps.handOver();
  }

  SerialExecutor steps() {
    return steps;
  }

  private void stop(Function<String, RuntimeException> failure) {
    if (stop == null) {
      stop = failure;
      steps.execute(this::runCleanUps);
    }
  }

  private void runCleanUps() {
    while (!cleanUps.isEmpty()) {
      runOnce(cleanUps.iterator().next());
    }
  }

  private void runOnce(Runnable cleanUp) {
    if (cleanUps.remove(cleanUp)) {
      cleanUp.run();
    }
  }
}
