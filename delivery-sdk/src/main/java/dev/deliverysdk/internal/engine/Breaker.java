package dev.deliverysdk.internal.engine;

import dev.deliverysdk.DeliveryApiException;
import dev.deliverysdk.DeliveryTimeoutException;
import dev.deliverysdk.DeliveryTransportException;
import dev.deliverysdk.internal.wire.PastLimitException;
import dev.failsafe.CircuitBreaker;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * Tells a Failsafe circuit breaker, if there is one, about outages and nothing else. Thread-safe.
 */
public final class Breaker {
  /**
   * Failsafe takes a half-open circuit's permit back only with a verdict, so these are passed on.
   * They belong to the circuit, which clients may share and which may outlive them.
   */
  private static final Map<CircuitBreaker<?>, Semaphore> UNUSED_TRIALS =
      Collections.synchronizedMap(new WeakHashMap<>());

  private final @Nullable CircuitBreaker<Object> circuit;
  private final Semaphore unusedTrials;

  public Breaker(@Nullable CircuitBreaker<Object> circuit) {
    this.circuit = circuit;
    this.unusedTrials =
        circuit == null
            ? new Semaphore(0)
            : UNUSED_TRIALS.computeIfAbsent(circuit, unused -> new Semaphore(0));
  }

  /** Takes a permit, which {@link #record} or {@link #abandon} must give back. */
  public boolean tryEnter() {
    if (circuit == null) {
      return true;
    }
    synchronized (unusedTrials) {
      if (!circuit.isHalfOpen()) {
        unusedTrials.drainPermits();
      }
    }
    return circuit.tryAcquirePermit() || (circuit.isHalfOpen() && unusedTrials.tryAcquire());
  }

  public boolean staysOpenFor(long nanos) {
    return circuit != null && circuit.getRemainingDelay().toNanos() > nanos;
  }

  /** A 404, a 429 or a misfit model shows that the API is up. A refused reply shows nothing. */
  public void record(@Nullable Throwable failure) {
    if (circuit == null) {
      return;
    }
    if (failure != null && failure.getCause() instanceof PastLimitException) {
      abandon();
    } else if (failure instanceof DeliveryTransportException
        || failure instanceof DeliveryTimeoutException
        || (failure instanceof DeliveryApiException api
            && (api.status() >= 500 || api.status() == 408))) {
      circuit.recordException(failure);
    } else {
      circuit.recordSuccess();
    }
  }

  /** Gives back the permit of an attempt that says nothing about the API. */
  public void abandon() {
    if (circuit != null && circuit.isHalfOpen()) {
      // Under the lock, so that a caller who last saw the circuit open cannot drain this one.
      synchronized (unusedTrials) {
        unusedTrials.release();
      }
    }
  }
}
