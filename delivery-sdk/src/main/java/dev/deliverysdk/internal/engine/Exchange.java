package dev.deliverysdk.internal.engine;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.deliverysdk.DeliveryApiException;
import dev.deliverysdk.DeliveryException;
import dev.deliverysdk.DeliveryListener.Wait;
import dev.deliverysdk.DeliveryTimeoutException;
import dev.deliverysdk.DeliveryTransportException;
import dev.deliverysdk.StopReason;
import dev.deliverysdk.internal.mapping.Decoder;
import dev.deliverysdk.internal.wire.Reply;
import dev.deliverysdk.internal.wire.Request;
import dev.failsafe.Failsafe;
import dev.failsafe.spi.DefaultScheduledFuture;
import dev.failsafe.spi.Scheduler;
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
 * attempt leave only past the {@link Gates} and the circuit breaker. Everything here happens in the
 * call's mailbox.
 */
final class Exchange<V> {
  private static final Logger LOG = LoggerFactory.getLogger("dev.deliverysdk.retry");

  private final Call<?> call;
  private final Engine engine;
  private final Request request;
  private final String target;
  private final Decoder<V> decoder;
  private final Retries retries;
  private final Gates gates;
  private final CompletableFuture<V> result = new CompletableFuture<>();

  private int attempts;
  private @Nullable DeliveryException lastFailure;
  private @Nullable Future<?> alarm;
  private @Nullable Attempt onTheWire;
  private boolean over;

  private record Attempt(int number, long startedAt, CompletableFuture<Reply> trip) {}

  Exchange(Call<?> call, Request request, String target, Decoder<V> decoder) {
    this.call = call;
    this.engine = call.engine;
    this.request = request;
    this.target = target;
    this.decoder = decoder;
    this.retries = engine.settings.retries().get();
    this.gates = new Gates(call, this::inMailbox);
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
      onTheWire.trip().cancel(false);
      onTheWire = null;
      engine.settings.breaker().abandon();
    }
    gates.leave();
  }

  /**
   * What to tell the caller when the deadline passes. Between attempts, that is the last failure.
   */
  DeliveryException timedOut(String message) {
    Attempt attempt = onTheWire;
    if (attempt == null) {
      return requireNonNullElse(
          lastFailure,
          new DeliveryTimeoutException(message + ", spent waiting for the rate limit", null));
    }
    DeliveryException timeout = new DeliveryTimeoutException(message, lastFailure);
    // An attempt that had little of the time, or only queued for the pool, is no sign of an outage.
    if (System.nanoTime() - attempt.startedAt() > engine.settings.timeout().toNanos() / 2) {
      attempt.trip().cancel(false);
      judge(timeout);
    }
    call.events.attemptEnded(attempt.number(), attempt.startedAt(), null, timeout);
    return timeout;
  }

  private ScheduledFuture<?> schedule(Callable<?> attempt, long delay, TimeUnit unit) {
    if (attempts == 0) {
      gates.pass(() -> leave(attempt));
    } else {
      inMailbox(() -> awaitRetry(attempt, unit.toNanos(delay)));
    }
    return new DefaultScheduledFuture<>();
  }

  private void awaitRetry(Callable<?> attempt, long chosen) {
    long left = call.nanosLeft();
    long wait = chosen < left ? chosen : retries.shortestWait(chosen);
    if (wait >= left) {
      giveUp(
          StopReason.DEADLINE,
          new DeliveryTimeoutException("The next retry would be too late", null));
    } else if (engine.settings.breaker().staysOpenFor(wait)) {
      giveUpOnOpenCircuit();
    } else {
      alarm = engine.threads.after(wait, () -> inMailbox(() -> gates.pass(() -> leave(attempt))));
      announceRetry(wait);
    }
  }

  private void leave(Callable<?> attempt) {
    if (call.isOver()) {
      return;
    }
    if (!engine.settings.breaker().tryEnter()) {
      giveUpOnOpenCircuit();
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
            call.events.attemptStarted(), System.nanoTime(), engine.transport.send(request));
    onTheWire = attempt;
    CompletableFuture<V> decoded = new CompletableFuture<>();
    var unused =
        attempt
            .trip()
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
    DeliveryException failure = null;
    try {
      if (reply == null) {
        throw (DeliveryException) requireNonNull(transportFailure);
      }
      call.received(reply);
      gates.learnFrom(reply);
      return Replies.decode(reply, request, decoder, engine.settings.mapping(), engine.environment);
    } catch (DeliveryException e) {
      failure = e;
      throw e;
    } finally {
      judge(failure);
      call.events.attemptEnded(attempt.number(), attempt.startedAt(), reply, failure);
    }
  }

  private void judge(@Nullable DeliveryException failure) {
    onTheWire = null;
    lastFailure = failure;
    engine.settings.breaker().record(failure);
  }

  private void policyEnded(@Nullable V value, @Nullable Throwable failure) {
    finish(
        value,
        failure instanceof DeliveryException last
            ? last.stopped(call.attempts(), retries.stopReason(attempts))
            : failure);
  }

  private void giveUpOnOpenCircuit() {
    giveUp(
        StopReason.CIRCUIT_OPEN,
        new DeliveryTransportException("The circuit breaker is open", true, null));
  }

  private void giveUp(StopReason reason, DeliveryException ifNoneFailed) {
    DeliveryException stopped =
        requireNonNullElse(lastFailure, ifNoneFailed).stopped(call.attempts(), reason);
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

  /** A closing client breaks its own connections, and its calls must not take that for a fault. */
  private void inMailbox(Runnable step) {
    call.mailbox.execute(
        () -> {
          if (!over && !engine.isClosed()) {
            step.run();
          }
        });
  }

  private void announceRetry(long wait) {
    OptionalLong max = retries.maxAttempts();
    LOG.warn(
        "{}: attempt {} of {} failed, retrying in {} ms: {}",
        request,
        attempts,
        max.isPresent() ? max.getAsLong() : "unlimited",
        NANOSECONDS.toMillis(wait),
        lastFailure == null ? "the retry policy refused the result" : lastFailure.getMessage());
    boolean asked = lastFailure instanceof DeliveryApiException api && api.retryAfter().isPresent();
    call.events.waited(asked ? Wait.Kind.RETRY_AFTER : Wait.Kind.BACKOFF, wait);
  }
}
