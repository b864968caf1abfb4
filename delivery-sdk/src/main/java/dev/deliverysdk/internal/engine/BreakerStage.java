package dev.deliverysdk.internal.engine;

import static dev.deliverysdk.internal.engine.FailureKinds.isAnswer;
import static dev.deliverysdk.internal.engine.FailureKinds.isOutage;
import static dev.deliverysdk.internal.engine.FailureKinds.stopReason;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.deliverysdk.DeliveryException;
import dev.deliverysdk.DeliveryTransportException;
import dev.deliverysdk.StopReason;
import dev.deliverysdk.internal.mapping.Decoder;
import dev.deliverysdk.internal.wire.Request;
import dev.failsafe.CircuitBreaker;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/** Tells the user's Failsafe circuit breaker about outages and nothing else, and obeys it. */
public final class BreakerStage implements Stage {
  /**
   * Failsafe takes a half-open circuit's permit back only with a verdict, so unused ones are passed
   * on. They belong to the circuit, which clients may share and which may outlive them.
   */
  private static final Map<CircuitBreaker<?>, Semaphore> UNUSED_TRIALS =
      Collections.synchronizedMap(new WeakHashMap<>());

  private final CircuitBreaker<Object> circuit;
  private final Semaphore unusedTrials;
  private final Stage next;

  public BreakerStage(CircuitBreaker<Object> circuit, Stage next) {
    this.circuit = circuit;
    this.unusedTrials = UNUSED_TRIALS.computeIfAbsent(circuit, unused -> new Semaphore(0));
    this.next = next;
  }

  @Override
  public <V> CompletableFuture<Fetched<V>> fetch(
      Request request, Decoder<V> decoder, CallScope call) {
    if (!tryEnter()) {
      return failedFuture(
          new DeliveryTransportException("The circuit breaker is open", true, null)
              .stopped(0, StopReason.CIRCUIT_OPEN));
    }
    boolean hasMostOfTheTime = call.nanosLeft() > call.nanosElapsed();
    return Futures.catching(() -> next.fetch(request, decoder, call))
        .whenComplete((fetched, failure) -> record(Futures.unwrap(failure), hasMostOfTheTime))
        .exceptionallyCompose(failure -> failedFuture(finalIfOpenPastDeadline(failure, call)));
  }

  private boolean tryEnter() {
    synchronized (unusedTrials) {
      if (!circuit.isHalfOpen()) {
        unusedTrials.drainPermits();
      }
    }
    return circuit.tryAcquirePermit() || (circuit.isHalfOpen() && unusedTrials.tryAcquire());
  }

  /** An attempt that was cut off counts only if the API had most of the call's time to answer. */
  private void record(@Nullable Throwable failure, boolean hadMostOfTheTime) {
    StopReason stop = stopReason(failure);
    if (isOutage(failure) && (stop == null || (stop == StopReason.DEADLINE && hadMostOfTheTime))) {
      circuit.recordException(failure);
    } else if (isAnswer(failure)) {
      circuit.recordSuccess();
    } else if (circuit.isHalfOpen()) {
      // The lock keeps tryEnter from discarding this trial because it has just seen the circuit
      // open.
      synchronized (unusedTrials) {
        unusedTrials.release();
      }
    }
  }

  private Throwable finalIfOpenPastDeadline(Throwable failure, CallScope call) {
    return Futures.unwrap(failure) instanceof DeliveryException outage
            && isOutage(outage)
            && outage.stopReason().isEmpty()
            && circuit.isOpen()
            && circuit.getRemainingDelay().toNanos() > call.nanosLeft()
        ? outage.stopped(1, StopReason.CIRCUIT_OPEN)
        : failure;
  }
}
