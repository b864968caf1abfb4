package dev.deliverysdk.internal.engine;

import static java.util.Objects.requireNonNull;

import dev.deliverysdk.DeliveryException;
import dev.deliverysdk.DeliveryTimeoutException;
import dev.deliverysdk.StopReason;
import dev.deliverysdk.internal.cache.ContentCache;
import dev.deliverysdk.internal.cache.Entry;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * One call's wait for a {@link Flight}. If the flight is in trouble or slow, and there is an
 * expired entry, that stands in and the flight goes on alone. Everything here happens in the call's
 * mailbox.
 */
final class Waiter<V> {
  private final Call<?> call;
  private final Flight<V> flight;
  private final ContentCache cache;
  private final CompletableFuture<V> result = new CompletableFuture<>();

  private boolean takesStandIn;
  private @Nullable Future<?> alarm;
  private boolean over;
  private int attemptsWaitedFor;

  Waiter(Call<?> call, Flight<V> flight, ContentCache cache) {
    this.call = call;
    this.flight = flight;
    this.cache = cache;
  }

  static <V> V standIn(Call<?> call, Entry<V> entry, ContentCache cache) {
    boolean expired = !cache.isFresh(entry, System.nanoTime());
    if (expired) {
      cache.counters().staleHits.increment();
    }
    call.provenance.add(entry.headers(), expired || entry.isOutdated(), true);
    return entry.value();
  }

  CompletableFuture<V> start() {
    call.waitsFor(this);
    var unused =
        flight.landing.whenComplete((landed, failure) -> inMailbox(() -> land(landed, failure)));
    return result;
  }

  CompletableFuture<V> startWithStandIn() {
    takesStandIn = true;
    if (cache.get(flight.key) != null && !flight.landing.isDone()) {
      long patience = Math.min(flight.patienceLeft(), call.nanosLeft() / 2);
      alarm = call.engine.threads.after(patience, () -> inMailbox(this::tryStandIn));
      var unused = flight.trouble.thenRun(() -> inMailbox(this::tryStandIn));
    }
    return start();
  }

  /** The flight's attempts, up to when this wait ended. */
  int attempts() {
    return over ? attemptsWaitedFor : flight.attempts();
  }

  boolean isOver() {
    return over;
  }

  DeliveryException timedOut(String message) {
    return new DeliveryTimeoutException(message, flight.lastFailure());
  }

  /**
   * Stops waiting, and leaves the result pending.
   *
   * @param timedOut if so, the flight is left to report its own timeout, which is about due
   */
  void abort(boolean timedOut) {
    if (!over) {
      stop();
      if (!timedOut) {
        flight.abandon();
      }
    }
  }

  private void land(Flight.@Nullable Landing<V> landed, @Nullable Throwable failure) {
    if (landed != null) {
      stop();
      Entry<V> entry = landed.entry();
      call.provenance.add(entry.headers(), entry.isOutdated(), landed.fromStore());
      result.complete(entry.value());
    } else if (!(takesStandIn && Flight.isOutage(failure) && tryStandIn())) {
      stop();
      // Each caller gets an exception of its own, with its own stack trace.
      result.completeExceptionally(
          failure instanceof DeliveryException shared
              ? shared.stopped(
                  call.attempts(), shared.stopReason().orElse(StopReason.NOT_RETRYABLE))
              : requireNonNull(failure));
    }
  }

  /** Looks again, as the entry may have been invalidated during the wait. */
  private boolean tryStandIn() {
    Entry<V> entry = cache.get(flight.key);
    if (entry == null) {
      return false;
    }
    stop();
    result.complete(standIn(call, entry, cache));
    return true;
  }

  private void stop() {
    attemptsWaitedFor = flight.attempts();
    over = true;
    if (alarm != null) {
      alarm.cancel(false);
    }
  }

  private void inMailbox(Runnable step) {
    call.mailbox.execute(
        () -> {
          if (!over) {
            step.run();
          }
        });
  }
}
