package dev.deliverysdk;

/** Why a call made no further attempt. */
public enum StopReason {
  /** The retry policy does not retry this failure. */
  NOT_RETRYABLE,
  /** The retry policy's attempts are used up. */
  OUT_OF_ATTEMPTS,
  /** The API was down for all of the call's retries, and other calls were making them. */
  OUT_OF_BUDGET,
  /** The server asked for a longer wait than the retry policy's {@code maxRetryAfter}. */
  WAIT_TOO_LONG,
  /** The client's {@code timeout} has passed, or would pass during the next wait. */
  DEADLINE,
  /** The client's circuit breaker is open. */
  CIRCUIT_OPEN,
  /** The API is in trouble, and the client's bulkhead lets no more threads wait for it. */
  BULKHEAD_FULL,
  /** The calling thread was interrupted. Its interrupt flag is still set. */
  INTERRUPTED,
  /** The client was closed. */
  CLOSED
}
