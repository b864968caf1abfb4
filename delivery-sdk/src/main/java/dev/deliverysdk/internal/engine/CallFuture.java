package dev.deliverysdk.internal.engine;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A call's result as users see it, or a future that they have derived from it.
 *
 * <p>Completing a future runs its callbacks, so it is the {@link Callbacks} executor that publishes
 * a call's outcome. All of its threads may be stuck, or be waiting for this very future. So a
 * thread that waits here does not depend on them: if it is itself running a callback, it publishes
 * the outcomes that it needs at once. Any other thread first gives the executor a moment. After
 * that it reads the outcome directly or, if it waits for a derived future, publishes them too.
 */
@SuppressWarnings("CollectionUndefinedEquality") // A future is equal only to itself.
public final class CallFuture<T> extends CompletableFuture<T> {
  private static final long MOMENT = MILLISECONDS.toNanos(100);

  /**
   * The call's own future and those that were composed or combined with it, while they are pending.
   * All that are derived from one call share this set.
   */
  private final Set<CallFuture<?>> sources;

  /** Null in a derived future. */
  private final @Nullable Call<T> call;

  private record Call<T>(CompletableFuture<T> outcome, CompletableFuture<Long> endedAt) {
    boolean hasEnded(long nanosAgo) {
      return endedAt.isDone() && System.nanoTime() - endedAt.join() >= nanosAgo;
    }
  }

  private CallFuture(Set<CallFuture<?>> sources, @Nullable Call<T> call) {
    this.sources = sources;
    this.call = call;
  }

  public static <R> CompletableFuture<R> of(
      CompletableFuture<R> outcome, CallScope scope, Callbacks callbacks) {
    if (outcome.isDone()) {
      return outcome;
    }
    Call<R> call = new Call<>(outcome, outcome.handle((value, failure) -> System.nanoTime()));
    CallFuture<R> future = new CallFuture<>(ConcurrentHashMap.newKeySet(2), call);
    future.sources.add(future);
    // The user may cancel the future, or complete it in any other way.
    Futures.whenDone(
        future,
        () -> {
          future.sources.remove(future);
          if (!outcome.isDone()) {
            scope.cancel();
          }
        });
    var unused = call.endedAt().thenRunAsync(future::publish, callbacks.forNewCall());
    return future;
  }

  @Override
  public <U> CompletableFuture<U> newIncompleteFuture() {
    return new CallFuture<>(sources, null);
  }

  @Override
  public <U> CompletableFuture<U> thenCompose(
      Function<? super T, ? extends CompletionStage<U>> next) {
    return super.thenCompose(value -> dependOn(next.apply(value)));
  }

  @Override
  public <U, V> CompletableFuture<V> thenCombine(
      CompletionStage<? extends U> other, BiFunction<? super T, ? super U, ? extends V> combine) {
    return super.thenCombine(dependOn(other), combine);
  }

  @Override
  public T join() {
    boolean interrupted = false;
    while (!isDone()) {
      try {
        await(Long.MAX_VALUE);
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    return isOverdue() ? outcome().join() : super.join();
  }

  @Override
  public T get() throws InterruptedException, ExecutionException {
    await(Long.MAX_VALUE);
    return isOverdue() ? outcome().get() : super.get();
  }

  @Override
  public T get(long timeout, TimeUnit unit)
      throws InterruptedException, ExecutionException, TimeoutException {
    await(unit.toNanos(timeout));
    return isOverdue() ? outcome().get() : super.get(0, NANOSECONDS);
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
    return isOverdue() ? outcome().isCompletedExceptionally() : super.isCompletedExceptionally();
  }

  private <S extends CompletionStage<?>> S dependOn(S stage) {
    if (stage instanceof CallFuture<?> source) {
      sources.add(source);
      Futures.whenDone(source, () -> sources.remove(source));
    }
    return stage;
  }

  /** Returns when this is done or the time is up. Meanwhile it looks after the calls it needs. */
  private void await(long nanos) throws InterruptedException {
    long start = System.nanoTime();
    long patience = Callbacks.isInCallback() ? 0 : Callbacks.PATIENCE;
    for (long left = nanos; left > 0 && !isDone(); left = nanos - (System.nanoTime() - start)) {
      CompletableFuture<?> nextEnd = null;
      boolean published = false;
      for (CallFuture<?> pending : unpublishedCalls()) {
        Call<?> needed = requireNonNull(pending.call);
        if (needed.hasEnded(patience)) {
          Callbacks.runHere(pending::publish);
          published = true;
        } else if (patience == 0) {
          nextEnd = needed.endedAt();
        }
      }
      // A callback that has just run may have added a call.
      long pause = published ? 0 : Math.min(left, MOMENT);
      try {
        var unused =
            nextEnd == null
                ? super.get(pause, NANOSECONDS)
                : anyOf(this, nextEnd).get(pause, NANOSECONDS);
      } catch (ExecutionException | TimeoutException | CancellationException ignored) {
        // The loop looks at this future itself.
      }
    }
  }

  private List<CallFuture<?>> unpublishedCalls() {
    List<CallFuture<?>> found = new ArrayList<>(sources);
    Set<CallFuture<?>> seen = new HashSet<>(found);
    for (int i = 0; i < found.size(); i++) {
      found.get(i).sources.stream().filter(seen::add).forEach(found::add);
    }
    found.removeIf(future -> future.call == null || future.isPublished());
    return found;
  }

  private boolean isPublished() {
    return super.isDone();
  }

  private boolean isOverdue() {
    return call != null && !isPublished() && call.hasEnded(MOMENT);
  }

  private CompletableFuture<T> outcome() {
    return requireNonNull(call).outcome();
  }

  private void publish() {
    Futures.forward(outcome(), this);
  }
}
