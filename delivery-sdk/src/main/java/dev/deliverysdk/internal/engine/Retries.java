package dev.deliverysdk.internal.engine;

import dev.deliverysdk.StopReason;
import dev.failsafe.RetryPolicy;
import dev.failsafe.event.ExecutionCompletedEvent;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.stream.Stream;

/** The Failsafe policy for one request, and what can be told about its decisions. */
public interface Retries {
  RetryPolicy<Object> policy();

  /** How many attempts there can be in all, as far as is known now; empty if unlimited. */
  OptionalLong maxAttempts();

  /** Why the policy gave up, given that it has. */
  StopReason stopReason(int attempts);

  /** The shortest that the policy's latest wait may be cut to, so as to fit a deadline. */
  default long shortestWait(long chosenNanos) {
    return chosenNanos;
  }

  default boolean sharesBudget() {
    return false;
  }

  /** The next failure that the policy sees is a repeat, since the budget allowed no request. */
  default void retryWasSkipped() {}

  /** The request has ended for a reason that is not the policy's, such as the deadline. */
  default void aborted(ExecutionCompletedEvent<Object> event) {}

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

    /** Failsafe has no way to end a policy from outside, so its listeners are called from here. */
    @Override
    public void aborted(ExecutionCompletedEvent<Object> event) {
      Stream.of(policy.getConfig().getAbortListener(), policy.getConfig().getFailureListener())
          .filter(Objects::nonNull)
          .forEach(listener -> listener.acceptUnchecked(event));
    }
  }
}
