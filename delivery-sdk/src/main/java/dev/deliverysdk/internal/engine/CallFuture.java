package dev.deliverysdk.internal.engine;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * A call's result as users see it, or a future that they have derived from it.
 *
 * <p>Completing a future runs its callbacks, so it is the {@link Callbacks} executor that publishes
 * a call's outcome. All of its threads may be stuck, or be waiting for this very future. So a
 * thread that waits here does not depend on them: if it is itself running a callback, it publishes
 * the outcome at once. Any other thread first gives the executor a moment. After that it reads the
 * outcome directly or, if it waits for a derived future, runs the callbacks that this needs.
 */
public final class CallFuture<T> extends CompletableFuture<T> {
  private static final long PATIENCE_TO_READ = MILLISECONDS.toNanos(100);

  /** The future that the call returned, until it is done. Derived ones must not keep its value. */
  private final AtomicReference<@Nullable CallFuture<?>> pendingRoot;

  /** Null in a derived future. */
  private final @Nullable CompletableFuture<T> outcome;

  /** Completes with the time at which the call ended. */
  private final CompletableFuture<Long> endedAt;

  private CallFuture(CompletableFuture<T> outcome) {
    this.pendingRoot = new AtomicReference<>(this);
    this.outcome = outcome;
    this.endedAt = outcome.handle((value, failure) -> System.nanoTime());
  }

  private CallFuture(
      AtomicReference<@Nullable CallFuture<?>> pendingRoot, CompletableFuture<Long> endedAt) {
    this.pendingRoot = pendingRoot;
    this.outcome = null;
    this.endedAt = endedAt;
  }

  public static <R> CompletableFuture<R> of(
      CompletableFuture<R> outcome, CallScope call, Callbacks callbacks) {
    if (outcome.isDone()) {
      return outcome;
    }
    CallFuture<R> future = new CallFuture<>(outcome);
    // The user may cancel the future, or complete it in any other way.
    Futures.whenDone(
        future,
        () -> {
          future.pendingRoot.set(null);
          if (!outcome.isDone()) {
            call.cancel();
          }
        });
    var unused = future.endedAt.thenRunAsync(future::publish, callbacks.forNewCall());
    return future;
  }

  @Override
  public <U> CompletableFuture<U> newIncompleteFuture() {
    return new CallFuture<>(pendingRoot, endedAt);
  }

  @Override
  public T join() {
    boolean interrupted = false;
    for (boolean waiting = true; waiting; ) {
      try {
        awaitCall(Long.MAX_VALUE);
        waiting = false;
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    return isOverdue() ? requireNonNull(outcome).join() : super.join();
  }

  @Override
  public T get() throws InterruptedException, ExecutionException {
    awaitCall(Long.MAX_VALUE);
    return isOverdue() ? requireNonNull(outcome).get() : super.get();
  }

  @Override
  public T get(long timeout, TimeUnit unit)
      throws InterruptedException, ExecutionException, TimeoutException {
    long start = System.nanoTime();
    awaitCall(unit.toNanos(timeout));
    long left = Math.max(0, unit.toNanos(timeout)) - (System.nanoTime() - start);
    return isOverdue() ? requireNonNull(outcome).get() : super.get(left, NANOSECONDS);
  }

  @Override
  public T getNow(T ifPending) {
    return isDone() ? join() : ifPending;
  }

  /** A result that has been read stays the result. */
  @Override
  public boolean cancel(boolean mayInterrupt) {
    return !isOverdue() && super.cancel(mayInterrupt);
  }

  @Override
  public boolean isDone() {
    return isOverdue() || super.isDone();
  }

  @Override
  public boolean isCompletedExceptionally() {
    return isOverdue()
        ? requireNonNull(outcome).isCompletedExceptionally()
        : super.isCompletedExceptionally();
  }

  /** Returns when there is no more that this thread can do to get a result, or the time is up. */
  private void awaitCall(long nanos) throws InterruptedException {
    CallFuture<?> root = pendingRoot.get();
    if (super.isDone() || root == null) {
      return;
    }
    long start = System.nanoTime();
    Futures.await(anyOf(this, endedAt), nanos);
    if (!endedAt.isDone()) {
      return;
    }
    if (Callbacks.isInCallback()) {
      root.publish();
      return;
    }
    long patience = outcome != null ? PATIENCE_TO_READ : Callbacks.PATIENCE;
    Futures.await(
        anyOf(this, root), Math.min(patience - sinceEnd(), nanos - (System.nanoTime() - start)));
    if (outcome == null && sinceEnd() >= patience) {
      root.publish();
    }
  }

  private boolean isOverdue() {
    return outcome != null && !super.isDone() && endedAt.isDone() && sinceEnd() >= PATIENCE_TO_READ;
  }

  private long sinceEnd() {
    return System.nanoTime() - endedAt.join();
  }

  private void publish() {
    Futures.forward(requireNonNull(outcome), this);
  }
}
