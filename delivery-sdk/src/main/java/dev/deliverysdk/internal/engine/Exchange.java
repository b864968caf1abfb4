package dev.deliverysdk.internal.engine;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.deliverysdk.DeliveryApiException;
import dev.deliverysdk.DeliveryException;
import dev.deliverysdk.DeliveryListener.Wait;
import dev.deliverysdk.DeliveryTimeoutException;
import dev.deliverysdk.DeliveryTransportException;
import dev.deliverysdk.StopReason;
import dev.deliverysdk.internal.pacing.Retries;
import dev.deliverysdk.internal.pacing.ThrottleLane;
import dev.deliverysdk.internal.plan.Decoder;
import dev.deliverysdk.internal.wire.Reply;
import dev.deliverysdk.internal.wire.Request;
import dev.failsafe.Failsafe;
import dev.failsafe.spi.DefaultScheduledFuture;
import dev.failsafe.spi.Scheduler;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One request, through all its attempts. Failsafe decides whether and when to retry. This class is
 * its scheduler, and so sees each wait: it refuses one that cannot fit the deadline, and lets the
 * attempt leave only past the throttle lane, the rate limit and the circuit breaker. Everything
 * here happens in the call's mailbox.
 */
final class Exchange<V> {
  private static final Logger LOG = LoggerFactory.getLogger("dev.deliverysdk.retry");
  private static final int TOO_MANY_REQUESTS = 429;

  private final Call<?> call;
  private final Engine engine;
  private final Request request;
  private final String target;
  private final Decoder<V> decoder;
  private final Retries retries;
  private final CompletableFuture<V> result = new CompletableFuture<>();

  private int attempts;
  private @Nullable DeliveryException lastFailure;
  private @Nullable Future<?> alarm;
  private @Nullable Attempt onTheWire;
  private ThrottleLane.@Nullable Seat seat;

  private boolean over;

  private record Attempt(int number, long startedAt, CompletableFuture<Reply> reply) {}

  Exchange(Call<?> call, Request request, String target, Decoder<V> decoder) {
    this.call = call;
    this.engine = call.engine;
    this.request = request;
    this.target = target;
    this.decoder = decoder;
    this.retries = engine.settings.retries().get();
  }

  CompletableFuture<V> start() {
    // Failsafe completes its future under a monitor, so the result leaves by way of the mailbox.
    var unused =
        Failsafe.with(retries.policy())
            .with((Scheduler) this::schedule)
            .<V>getStageAsync(this::attempt)
            .whenCompleteAsync(this::policyEnded, call.mailbox);
    return result;
  }

  /** Stops whatever is under way, and leaves the result pending. */
  void abort() {
    over = true;
    if (alarm != null) {
      alarm.cancel(false);
    }
    if (onTheWire != null) {
      onTheWire.reply().cancel(false);
      onTheWire = null;
      engine.settings.breaker().abandon();
    }
    if (seat != null) {
      seat.leave();
      seat = null;
    }
  }

  /**
   * What to tell the caller when the deadline passes. Between attempts, that is the last failure.
   */
  DeliveryException timedOut(String message) {
    if (onTheWire == null && lastFailure != null) {
      return lastFailure;
    }
    DeliveryException timeout = new DeliveryTimeoutException(message, lastFailure);
    if (onTheWire != null) {
      onTheWire.reply().cancel(false);
      attemptEnded(onTheWire, null, timeout);
    }
    return timeout;
  }

  private ScheduledFuture<?> schedule(Callable<?> attempt, long delay, TimeUnit unit) {
    if (attempts == 0) {
      awaitPermit(attempt);
    } else {
      inMailbox(() -> awaitRetry(attempt, unit.toNanos(delay)));
    }
    return new DefaultScheduledFuture<>();
  }

  private void awaitRetry(Callable<?> attempt, long chosen) {
    long left = call.nanosLeft();
    long wait = chosen < left ? chosen : retries.shortestWait(chosen);
    if (wait >= left) {
      giveUp(StopReason.DEADLINE, "The next retry would come after the timeout");
    } else if (engine.settings.breaker().staysOpenFor(wait)) {
      giveUp(StopReason.CIRCUIT_OPEN, "The circuit breaker is open");
    } else {
      logRetry(wait);
      boolean asked =
          lastFailure instanceof DeliveryApiException api && api.retryAfter().isPresent();
      pause(asked ? Wait.Kind.RETRY_AFTER : Wait.Kind.BACKOFF, wait, () -> awaitTurn(attempt));
    }
  }

  private void awaitTurn(Callable<?> attempt) {
    if (seat == null) {
      awaitPermit(attempt);
      return;
    }
    long queuedAt = System.nanoTime();
    seat.awaitTurn(
        () ->
            inMailbox(
                () -> {
                  call.events.waited(Wait.Kind.THROTTLE_LANE, System.nanoTime() - queuedAt);
                  awaitPermit(attempt);
                }));
  }

  private void awaitPermit(Callable<?> attempt) {
    Optional<Duration> wait =
        engine.settings.rateLimit().reserve(Duration.ofNanos(Math.max(0, call.nanosLeft())));
    if (wait.isEmpty()) {
      giveUp(StopReason.DEADLINE, "The rate limit has no permit before the timeout");
    } else if (wait.get().isZero()) {
      leave(attempt);
    } else {
      pause(Wait.Kind.RATE_LIMIT, wait.get().toNanos(), () -> leave(attempt));
    }
  }

  private void leave(Callable<?> attempt) {
    if (call.isOver()) {
      return;
    }
    if (!engine.settings.breaker().tryEnter()) {
      giveUp(StopReason.CIRCUIT_OPEN, "The circuit breaker is open");
      return;
    }
    try {
      attempt.call();
    } catch (Exception e) {
      inMailbox(() -> finish(null, e));
    }
  }

  private CompletableFuture<V> attempt() {
    attempts++;
    Attempt attempt =
        new Attempt(
            call.events.attemptStarted(),
            System.nanoTime(),
            engine.transport.send(request, target));
    onTheWire = attempt;
    CompletableFuture<V> decoded = new CompletableFuture<>();
    var unused =
        attempt
            .reply()
            .whenComplete(
                (reply, failure) ->
                    inMailbox(
                        () -> {
                          try {
                            decoded.complete(read(attempt, reply, failure));
                          } catch (Throwable thrown) {
                            decoded.completeExceptionally(thrown);
                          }
                        }));
    return decoded;
  }

  private V read(Attempt attempt, @Nullable Reply reply, @Nullable Throwable transportFailure) {
    try {
      if (reply == null) {
        throw (DeliveryException) requireNonNull(transportFailure);
      }
      call.received(reply);
      informLane(reply);
      V value =
          Replies.decode(reply, request, decoder, engine.settings.mapping(), engine.environment);
      attemptEnded(attempt, reply, null);
      return value;
    } catch (DeliveryException failure) {
      attemptEnded(attempt, reply, failure);
      throw failure;
    }
  }

  private void attemptEnded(
      Attempt attempt, @Nullable Reply reply, @Nullable DeliveryException failure) {
    onTheWire = null;
    lastFailure = failure;
    engine.settings.breaker().record(failure);
    call.events.attemptEnded(attempt.number(), attempt.startedAt(), reply, failure);
  }

  private void informLane(Reply reply) {
    if (reply.status() == TOO_MANY_REQUESTS) {
      if (seat == null) {
        seat = engine.lane.join();
      } else {
        seat.throttled();
      }
    } else if (reply.status() < 500 && !reply.isCdnHit()) {
      engine.lane.accepted();
      if (seat != null) {
        seat.accepted();
      }
    }
  }

  private void policyEnded(@Nullable V value, @Nullable Throwable failure) {
    finish(
        value,
        failure instanceof DeliveryException last
            ? last.stopped(call.attempts(), retries.stopReason(attempts))
            : failure);
  }

  private void giveUp(StopReason reason, String messageIfUntried) {
    DeliveryException failure = lastFailure;
    if (failure == null) {
      failure =
          reason == StopReason.DEADLINE
              ? new DeliveryTimeoutException(messageIfUntried, null)
              : new DeliveryTransportException(messageIfUntried, true, null);
    }
    DeliveryException stopped = failure.stopped(call.attempts(), reason);
    inMailbox(() -> finish(null, stopped));
  }

  private void finish(@Nullable V value, @Nullable Throwable failure) {
    abort();
    call.finished(this);
    if (failure == null) {
      result.complete(value);
    } else {
      result.completeExceptionally(failure);
    }
  }

  private void pause(Wait.Kind kind, long nanos, Runnable next) {
    alarm = engine.threads.after(nanos, () -> inMailbox(next));
    call.events.waited(kind, nanos);
  }

  /** A closing client breaks its own connections, and its calls must not take that for a fault. */
  private void inMailbox(Runnable step) {
    call.mailbox.execute(
        () -> {
          if (!over && !engine.isClosed()) {
            step.run();
          }
        });
  }

  private void logRetry(long wait) {
    OptionalLong max = retries.maxAttempts();
    LOG.warn(
        "{}: attempt {} of {} failed, retrying in {} ms: {}",
        request,
        attempts,
        max.isPresent() ? max.getAsLong() : "unlimited",
        NANOSECONDS.toMillis(wait),
        lastFailure == null ? "the retry policy refused the result" : lastFailure.getMessage());
  }
}
