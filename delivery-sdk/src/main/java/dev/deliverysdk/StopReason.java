package dev.deliverysdk;

/** Why a call made no further attempt. */
public enum StopReason {
  /** The retry policy does not retry this failure. */
  NOT_RETRYABLE,
  /** The retry policy's attempts are used up. */
  OUT_OF_ATTEMPTS,
  /** The server asked for a longer wait than the retry policy's {@code maxRetryAfter}. */
  WAIT_TOO_LONG,
  /** The client's {@code timeout} has passed, or would pass during the next wait. */
  DEADLINE,
  /** The client's circuit breaker is open. */
  CIRCUIT_OPEN,
  /** The calling thread was interrupted. Its interrupt flag is still set. */
  INTERRUPTED,
  /** The client was closed. */
  CLOSED
}
