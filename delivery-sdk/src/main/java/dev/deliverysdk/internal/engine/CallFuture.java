package dev.deliverysdk.internal.engine;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * A call's result as users see it. Its callbacks wait their turn for a thread, but whoever asks for
 * the result gets it as soon as the call has ended, even if all those threads are stuck.
 */
public final class CallFuture<R> extends CompletableFuture<R> {
  private final CompletableFuture<R> outcome;
  private final CallScope call;

  private CallFuture(CompletableFuture<R> outcome, CallScope call) {
    this.outcome = outcome;
    this.call = call;
  }

  public static <R> CompletableFuture<R> of(
      CompletableFuture<R> outcome, CallScope call, Callbacks callbacks) {
    if (outcome.isDone()) {
      return outcome;
    }
    CallFuture<R> future = new CallFuture<>(outcome, call);
    Executor executor = callbacks.forNewCall();
    Futures.whenDone(outcome, () -> executor.execute(future::publish));
    return future;
  }

  @Override
  public boolean cancel(boolean mayInterruptIfRunning) {
    return endEarly(outcome.cancel(false)) || isCancelled();
  }

  @Override
  public boolean complete(R value) {
    return endEarly(outcome.complete(value));
  }

  @Override
  public boolean completeExceptionally(Throwable failure) {
    return endEarly(outcome.completeExceptionally(failure));
  }

  @Override
  public R join() {
    return outcome.join();
  }

  @Override
  public R get() throws InterruptedException, ExecutionException {
    return outcome.get();
  }

  @Override
  public R get(long timeout, TimeUnit unit)
      throws InterruptedException, ExecutionException, TimeoutException {
    return outcome.get(timeout, unit);
  }

  @Override
  public R getNow(R ifPending) {
    return outcome.getNow(ifPending);
  }

  /** Overrides a method of Java 19, which must agree with {@link #isDone}. */
  public R resultNow() {
    if (!isDone() || isCompletedExceptionally()) {
      throw new IllegalStateException("The call has no result");
    }
    return join();
  }

  /** Overrides a method of Java 19, which must agree with {@link #isDone}. */
  public Throwable exceptionNow() {
    if (!isCompletedExceptionally() || isCancelled()) {
      throw new IllegalStateException("The call has not failed");
    }
    return outcome.handle((value, failure) -> failure).join();
  }

  @Override
  public boolean isDone() {
    return outcome.isDone();
  }

  @Override
  public boolean isCancelled() {
    return outcome.isCancelled();
  }

  @Override
  public boolean isCompletedExceptionally() {
    return outcome.isCompletedExceptionally();
  }

  private boolean endEarly(boolean wasPending) {
    if (wasPending) {
      call.cancel();
      publish();
    }
    return wasPending;
  }

  private void publish() {
    var unused =
        outcome.handle(
            (value, failure) ->
                failure == null ? super.complete(value) : super.completeExceptionally(failure));
  }
}
