package dev.deliverysdk.spring;

import static java.util.Objects.requireNonNullElse;

import dev.deliverysdk.query.Query;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;

/**
 * The result of a web request's asynchronous query. Cancelling and waiting both go to the client's
 * own future, since that answers even when all the threads for callbacks are stuck.
 */
final class RecordedCall<A, R> extends CompletableFuture<R> {
  private final Query<R> query;
  private final CompletableFuture<A> call;
  private final Function<A, R> result;
  private final RequestQueries request;
  private final AtomicBoolean recorded = new AtomicBoolean();

  RecordedCall(
      Query<R> query, CompletableFuture<A> call, Function<A, R> result, RequestQueries request) {
    this.query = query;
    this.call = call;
    this.result = result;
    this.request = request;
    var unusedCancel = whenComplete((value, failure) -> call.cancel(false));
    var unusedRecord = call.whenComplete((response, failure) -> record());
  }

  @Override
  public R join() {
    record();
    return super.join();
  }

  @Override
  public R get() throws InterruptedException, ExecutionException {
    try {
      call.get();
    } catch (ExecutionException | CancellationException failure) {
      // Joining the call reports it again.
    }
    record();
    return super.get();
  }

  @Override
  public R get(long timeout, TimeUnit unit)
      throws InterruptedException, ExecutionException, TimeoutException {
    try {
      call.get(timeout, unit);
    } catch (ExecutionException | CancellationException failure) {
      // Joining the call reports it again.
    }
    return get();
  }

  /** Waits for the call, and passes its outcome on once. */
  private void record() {
    // The caller's callbacks run from here, and their queries belong to the request too.
    request.run(this::passOn);
  }

  private void passOn() {
    try {
      A answer = call.join();
      if (!recorded.getAndSet(true)) {
        complete(result.apply(answer));
      }
    } catch (CompletionException | CancellationException wrapper) {
      Throwable failure =
          wrapper instanceof CompletionException
              ? requireNonNullElse(wrapper.getCause(), wrapper)
              : wrapper;
      if (!recorded.getAndSet(true)) {
        request.failed(query, failure);
        completeExceptionally(failure);
      }
    }
  }
}
