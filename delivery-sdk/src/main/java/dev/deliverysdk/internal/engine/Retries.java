package dev.deliverysdk.internal.engine;

import dev.deliverysdk.StopReason;
import dev.failsafe.RetryPolicy;
import java.util.OptionalLong;

/** The Failsafe policy for one request, and what can be told about its decisions. */
public interface Retries {
  RetryPolicy<Object> policy();

  /** How many attempts there can be in all, as far as is known now; empty if unlimited. */
  OptionalLong maxAttempts();

  /** Why the policy gave up, given that it has. */
  StopReason stopReason(int attempts);

  /** The shortest that the policy's latest wait may be cut to, so as to fit a deadline. */
  long shortestWait(long chosenNanos);

  /** A policy that the user wrote, which alone decides what to retry and how long to wait. */
  record Custom(RetryPolicy<Object> policy) implements Retries {
    @Override
    public OptionalLong maxAttempts() {
      int max = policy.getConfig().getMaxAttempts();
      return max < 0 ? OptionalLong.empty() : OptionalLong.of(max);
    }

    @Override
    public StopReason stopReason(int attempts) {
      return attempts >= maxAttempts().orElse(Long.MAX_VALUE)
          ? StopReason.OUT_OF_ATTEMPTS
          : StopReason.NOT_RETRYABLE;
    }

    @Override
    public long shortestWait(long chosenNanos) {
      return chosenNanos;
    }
  }
}
