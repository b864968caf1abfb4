package dev.deliverysdk.spring;

import static dev.deliverysdk.spring.DeliveryProperties.count;
import static dev.deliverysdk.spring.SettingException.apply;
import static java.util.Objects.requireNonNullElse;

import dev.deliverysdk.retry.DeliveryRetryPolicy;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns {@code delivery.retry.*} into a policy. */
final class RetrySettings {
  private RetrySettings() {}

  static DeliveryRetryPolicy policy(DeliveryProperties.Retry retry) {
    DeliveryRetryPolicy.Builder policy = DeliveryRetryPolicy.builder();
    apply("retry.max-retries", retry.maxRetries(), text -> policy.maxRetries(count(text)));
    apply(
        "retry.max-throttle-retries",
        retry.maxThrottleRetries(),
        text -> policy.maxThrottleRetries(count(text)));
    apply("retry.backoff-factor", retry.backoffFactor(), policy::backoffFactor);
    apply("retry.jitter", retry.jitter(), policy::jitter);
    apply("retry.max-retry-after", retry.maxRetryAfter(), policy::maxRetryAfter);
    if (!retry.statuses().isEmpty()) {
      apply("retry.statuses", retry.statuses(), policy::statuses);
    }
    backoff(retry.initialBackoff(), retry.maxBackoff(), policy);
    return policy.build();
  }

  /** Where only one end is given, the other's default makes room for it. */
  private static void backoff(
      @Nullable Duration initial, @Nullable Duration max, DeliveryRetryPolicy.Builder policy) {
    DeliveryRetryPolicy defaults = DeliveryRetryPolicy.defaults();
    apply(
        "retry.initial-backoff",
        initial,
        first -> policy.backoff(first, Collections.max(List.of(first, defaults.maxBackoff()))));
    apply(
        "retry.max-backoff",
        max,
        last ->
            policy.backoff(
                requireNonNullElse(
                    initial, Collections.min(List.of(last, defaults.initialBackoff()))),
                last));
  }
}
