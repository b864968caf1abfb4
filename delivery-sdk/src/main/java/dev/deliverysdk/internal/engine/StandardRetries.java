package dev.deliverysdk.internal.engine;

import static dev.deliverysdk.internal.engine.FailureKinds.isThrottle;
import static dev.deliverysdk.internal.engine.FailureKinds.retryAfter;
import static java.util.Objects.requireNonNullElse;

import dev.deliverysdk.StopReason;
import dev.deliverysdk.retry.DeliveryRetryPolicy;
import dev.failsafe.RetryPolicy;
import java.time.Duration;
import java.util.OptionalLong;
import java.util.concurrent.ThreadLocalRandom;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * A {@link DeliveryRetryPolicy} as a Failsafe policy for one request. Failsafe has one counter
 * where this needs two, and its own jitter could undercut {@code Retry-After}, so both are here.
 */
public final class StandardRetries implements Retries {
  /** This spreads retries out. With more, a short burst would take noticeably longer. */
  private static final double RETRY_AFTER_JITTER = 0.15;

  private final DeliveryRetryPolicy settings;
  private int retries;
  private int throttleRetries;

  /**
   * The retries that the budget has skipped in a row. They stop counting once a request is sent.
   */
  private int skipped;

  private boolean skipping;
  private long retryAfterNanos;
  private @Nullable StopReason refusal;

  public StandardRetries(DeliveryRetryPolicy settings) {
    this.settings = settings;
  }

  @Override
  public RetryPolicy<Object> policy() {
    return RetryPolicy.builder()
        .handleIf((result, failure) -> failure != null && settings.isRetryable(failure))
        .withMaxRetries(-1)
        .onFailedAttempt(event -> spend(event.getLastException()))
        .abortIf((result, failure) -> refusal != null)
        .withDelayFn(context -> delay(ThreadLocalRandom.current()))
        .build();
  }

  @Override
  public OptionalLong maxAttempts() {
    boolean unlimited =
        settings.maxRetries() == DeliveryRetryPolicy.UNLIMITED
            || (throttleRetries > 0
                && settings.maxThrottleRetries() == DeliveryRetryPolicy.UNLIMITED);
    long throttleAllowance = throttleRetries > 0 ? settings.maxThrottleRetries() : 0;
    return unlimited
        ? OptionalLong.empty()
        : OptionalLong.of(1L + settings.maxRetries() + throttleAllowance);
  }

  @Override
  public StopReason stopReason(int attempts) {
    return requireNonNullElse(refusal, StopReason.NOT_RETRYABLE);
  }

  @Override
  public long shortestWait(long chosenNanos) {
    return Math.max(retryAfterNanos, Math.min(chosenNanos, (long) step()));
  }

  @Override
  public boolean sharesBudget() {
    return true;
  }

  @Override
  public void retryWasSkipped() {
    skipping = true;
  }

  private void spend(Throwable failure) {
    if (skipping) {
      skipped++;
    } else {
      retries -= skipped;
      skipped = 0;
    }
    retryAfterNanos = retryAfter(failure).orElse(Duration.ZERO).toNanos();
    boolean throttled = isThrottle(failure) && retryAfterNanos > 0;
    if (throttled && throttleRetries < settings.maxThrottleRetries()) {
      throttleRetries++;
    } else if (retries < settings.maxRetries()) {
      retries++;
    } else {
      refusal = skipping ? StopReason.OUT_OF_BUDGET : StopReason.OUT_OF_ATTEMPTS;
    }
    skipping = false;
    if (refusal == null && retryAfterNanos > settings.maxRetryAfter().toNanos()) {
      refusal = StopReason.WAIT_TOO_LONG;
    }
  }

  private Duration delay(RandomGenerator random) {
    long backoff = (long) (step() * (1 - settings.jitter() * random.nextDouble()));
    long asked =
        retryAfterNanos + (long) (retryAfterNanos * RETRY_AFTER_JITTER * random.nextDouble());
    return Duration.ofNanos(Math.max(backoff, asked));
  }

  private double step() {
    double grown =
        settings.initialBackoff().toNanos()
            * Math.pow(settings.backoffFactor(), Math.max(0, retries - 1));
    return Math.min(grown, (double) settings.maxBackoff().toNanos());
  }
}
