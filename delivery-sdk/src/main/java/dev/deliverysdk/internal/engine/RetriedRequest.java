package dev.deliverysdk.internal.engine;

import static dev.deliverysdk.internal.engine.FailureKinds.isOutage;
import static dev.deliverysdk.internal.engine.FailureKinds.retryAfter;
import static dev.deliverysdk.internal.engine.FailureKinds.stopReason;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.deliverysdk.DeliveryException;
import dev.deliverysdk.DeliveryListener.Wait;
import dev.deliverysdk.StopReason;
import dev.deliverysdk.internal.wire.Request;
import dev.failsafe.ExecutionContext;
import dev.failsafe.Failsafe;
import dev.failsafe.event.ExecutionCompletedEvent;
import dev.failsafe.spi.DefaultScheduledFuture;
import dev.failsafe.spi.Scheduler;
import java.util.OptionalLong;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One request, through all its attempts. Failsafe runs the loop: it asks the policy whether to
 * retry and how long to wait. This class is Failsafe's scheduler, so it does the waiting, and
 * refuses a wait that would pass the deadline.
 */
final class RetriedRequest<V> {
  private final Request request;
  private final Supplier<CompletableFuture<Fetched<V>>> send;
  private final Retries retries;
  private final RetryBudget.Share share;
  private final LimitedLog log;
  private final CallScope call;
  private final CompletableFuture<Fetched<V>> result = new CompletableFuture<>();

  private @Nullable ExecutionContext<Object> execution;
  private @Nullable DeliveryException lastFailure;
  private @Nullable Fetched<V> lastFetched;
  private int attempts;

  RetriedRequest(
      Request request,
      Supplier<CompletableFuture<Fetched<V>>> send,
      Retries retries,
      RetryBudget.Share share,
      LimitedLog log,
      CallScope call) {
    this.request = request;
    this.send = send;
    this.retries = retries;
    this.share = share;
    this.log = log;
    this.call = call;
  }

  CompletableFuture<Fetched<V>> start() {

    // Failsafe completes its future under a lock, so the result leaves in a step of its own.
    var unused =
        Failsafe.with(retries.policy())
            .with((Scheduler) this::schedule)
            .getStageAsync(this::attempt)
            .whenCompleteAsync(this::policyEnded, call.steps());
    return result.whenComplete((fetched, failure) -> share.release());
  }

  private CompletableFuture<Object> attempt(ExecutionContext<Object> context) {
    execution = context;
    CompletableFuture<?> turn = completedFuture(null);
    if (retries.sharesBudget() && isOutage(lastFailure)) {
      if (!share.allowsRetry()) {
        retries.retryWasSkipped();
        return failedFuture(requireNonNull(lastFailure));
      }
      turn = share.awaitTurn(call);
    }
    return Futures.then(turn.thenCompose(ready -> send.get()), this::attemptEnded);
  }

  private CompletableFuture<Object> attemptEnded(
      @Nullable Fetched<V> fetched, @Nullable Throwable failure) {
    if (failure != null
        && (!(failure instanceof DeliveryException) || stopReason(failure) != null)) {
      stop(failure);
      // The policy does not get to judge what is final, so Failsafe's loop is left pending.
      return new CompletableFuture<>();
    }
    attempts++;
    lastFailure = (DeliveryException) failure;
    lastFetched = fetched;
    // A CDN that answers a first attempt says nothing of the API behind it.
    boolean onlyCdn = fetched != null && attempts == 1 && fetched.isCdnHit();
    share.attemptEnded(!isOutage(failure) && !onlyCdn);
    return fetched != null
        ? completedFuture(fetched.value())
        : failedFuture(requireNonNull(failure));
  }

  private ScheduledFuture<?> schedule(Callable<?> attempt, long delay, TimeUnit unit) {
    CompletableFuture<?> waited =
        execution == null
            ? completedFuture(null)
            : completedFuture(unit.toNanos(delay)).thenComposeAsync(this::awaitRetry, call.steps());
    var unused =
        waited
            .thenCompose(done -> run(attempt))
            .exceptionally(failure -> stop(Futures.unwrap(failure)));
    return new DefaultScheduledFuture<>();
  }

  private CompletableFuture<?> awaitRetry(long chosen) {
    long wait = chosen < call.nanosLeft() ? chosen : retries.shortestWait(chosen);
    if (wait >= call.nanosLeft()) {
      return failedFuture(call.failure(StopReason.DEADLINE, "a retry"));
    }
    DeliveryException failure = lastFailure;
    if (failure != null) {
      call.trouble().retrying(failure, wait);
    }
    CompletableFuture<?> sleep = call.sleep(wait, "a retry");
    if (!share.isHeldBack()) {
      OptionalLong max = retries.maxAttempts();
      log.warn(
          "%s: attempt %s of %s failed, retrying in %s ms: %s"
              .formatted(
                  request,
                  attempts,
                  max.isPresent() ? max.getAsLong() : "unlimited",
                  NANOSECONDS.toMillis(wait),
                  failure == null ? "the retry policy refused the result" : failure.getMessage()));
    }
    call.events()
        .waited(retryAfter(failure).isPresent() ? Wait.Kind.RETRY_AFTER : Wait.Kind.BACKOFF, wait);
    return sleep;
  }

  private void policyEnded(@Nullable Object value, @Nullable Throwable failure) {
    if (failure == null) {
      result.complete(requireNonNull(lastFetched).withAttempts(attempts));
    } else {
      result.completeExceptionally(
          failure instanceof DeliveryException last
              ? last.stopped(attempts, retries.stopReason(attempts))
              : failure);
    }
  }

  /** Ends the request for a reason that is not the policy's, such as the deadline. */
  private boolean stop(@Nullable Throwable cause) {
    Throwable failure = requireNonNull(cause);
    StopReason reason = stopReason(cause);
    if (cause instanceof DeliveryException stopped && reason != null) {
      // Between attempts the last failure says more than the refusal does, so a 429 stays a 429.
      boolean refused =
          stopped.attempts() == 0
              && (reason == StopReason.DEADLINE || reason == StopReason.CIRCUIT_OPEN);
      failure =
          (refused ? requireNonNullElse(lastFailure, stopped) : stopped)
              .stopped(attempts + stopped.attempts(), reason);
    }
    if (execution != null) {
      retries.aborted(new ExecutionCompletedEvent<>(null, failure, execution));
    }
    return result.completeExceptionally(failure);
  }

  private static CompletableFuture<Boolean> run(Callable<?> attempt) {
    try {
      attempt.call();
      return completedFuture(true);
    } catch (Exception e) {
      return failedFuture(e);
    }
  }
}
