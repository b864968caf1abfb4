package dev.deliverysdk.retry;

import dev.deliverysdk.DeliveryApiException;
import dev.deliverysdk.DeliveryTimeoutException;
import dev.deliverysdk.DeliveryTransportException;
import dev.deliverysdk.internal.wire.Durations;
import java.time.Duration;
import java.util.Collection;
import java.util.Set;

/**
 * Says which failures are retried, how often and after what wait. Immutable. A client turns it into
 * a Failsafe {@code RetryPolicy} for each request.
 *
 * <p>It retries the {@link #statuses()}, failed connections, attempt timeouts and bodies cut short.
 * It never retries certificate failures, replies past a size limit or mapping errors. The wait is
 * the longer of the backoff and the reply's {@code Retry-After} plus up to 15%.
 */
public final class DeliveryRetryPolicy {
  /** A number of retries that only the client's {@code timeout} bounds. */
  public static final int UNLIMITED = Integer.MAX_VALUE;

  private final int maxRetries;
  private final int maxThrottleRetries;
  private final Duration initialBackoff;
  private final Duration maxBackoff;
  private final double backoffFactor;
  private final double jitter;
  private final Duration maxRetryAfter;
  private final Set<Integer> statuses;

  private DeliveryRetryPolicy(Builder builder) {
    this.maxRetries = builder.maxRetries;
    this.maxThrottleRetries = builder.maxThrottleRetries;
    this.initialBackoff = builder.initialBackoff;
    this.maxBackoff = builder.maxBackoff;
    this.backoffFactor = builder.backoffFactor;
    this.jitter = builder.jitter;
    this.maxRetryAfter = builder.maxRetryAfter;
    this.statuses = builder.statuses;
  }

  /** Starts from the defaults, which each builder method states. */
  public static Builder builder() {
    return new Builder();
  }

  /** The policy of a client that was given none. */
  public static DeliveryRetryPolicy defaults() {
    return builder().build();
  }

  /** Makes exactly one attempt. */
  public static DeliveryRetryPolicy none() {
    return builder().maxRetries(0).build();
  }

  /** Whether this is a kind of failure that the policy retries. Of use in a policy of your own. */
  public boolean isRetryable(Throwable failure) {
    return failure instanceof DeliveryTimeoutException
        || (failure instanceof DeliveryTransportException transport && transport.isTransient())
        || (failure instanceof DeliveryApiException api && statuses.contains(api.status()));
  }

  /** See {@link Builder#maxRetries}. */
  public int maxRetries() {
    return maxRetries;
  }

  /** See {@link Builder#maxThrottleRetries}. */
  public int maxThrottleRetries() {
    return maxThrottleRetries;
  }

  /** See {@link Builder#backoff}. */
  public Duration initialBackoff() {
    return initialBackoff;
  }

  /** See {@link Builder#backoff}. */
  public Duration maxBackoff() {
    return maxBackoff;
  }

  /** See {@link Builder#backoffFactor}. */
  public double backoffFactor() {
    return backoffFactor;
  }

  /** See {@link Builder#jitter}. */
  public double jitter() {
    return jitter;
  }

  /** See {@link Builder#maxRetryAfter}. */
  public Duration maxRetryAfter() {
    return maxRetryAfter;
  }

  /** See {@link Builder#statuses}. */
  public Set<Integer> statuses() {
    return statuses;
  }

  /**
   * Configures a policy. Not thread-safe. A bad value throws {@link IllegalArgumentException} where
   * it is given.
   */
  public static final class Builder {
    private int maxRetries = 5;
    private int maxThrottleRetries = 0;
    private Duration initialBackoff = Duration.ofMillis(200);
    private Duration maxBackoff = Duration.ofSeconds(10);
    private double backoffFactor = 2;
    private double jitter = 0.5;
    private Duration maxRetryAfter = Duration.ofSeconds(60);
    private Set<Integer> statuses = Set.of(408, 429, 500, 502, 503, 504);

    private Builder() {}

    /** Sets how many attempts may follow the first. The default is 5. */
    public Builder maxRetries(int count) {
      this.maxRetries = retries("maxRetries", count);
      return this;
    }

    /**
     * Sets a separate allowance for 429s with a usable {@code Retry-After}. Until it is used up,
     * these neither spend {@link #maxRetries} nor grow the backoff. The default is 0.
     */
    public Builder maxThrottleRetries(int count) {
      this.maxThrottleRetries = retries("maxThrottleRetries", count);
      return this;
    }

    /** Sets the first and the longest step of the backoff. The defaults are 200 ms and 10 s. */
    public Builder backoff(Duration initial, Duration max) {
      Duration first = Durations.positive("The initial backoff", initial);
      require(
          max.compareTo(initial) >= 0,
          "The maximum backoff, " + max + ", is below the initial one, " + initial + ".");
      this.initialBackoff = first;
      this.maxBackoff = Durations.capped(max);
      return this;
    }

    /** Sets how much longer each step is than the last. The default is 2. */
    public Builder backoffFactor(double factor) {
      require(
          factor >= 1 && Double.isFinite(factor),
          "backoffFactor must be at least 1, but is " + factor + ".");
      this.backoffFactor = factor;
      return this;
    }

    /** Sets the upper share of each step from which its wait is drawn. The default is 0.5. */
    public Builder jitter(double share) {
      require(share >= 0 && share <= 1, "jitter must be from 0 to 1, but is " + share + ".");
      this.jitter = share;
      return this;
    }

    /**
     * Sets the longest {@code Retry-After} to wait for; a longer one fails at once. The default is
     * 60 s.
     */
    public Builder maxRetryAfter(Duration longest) {
      require(!longest.isNegative(), "maxRetryAfter cannot be negative, but is " + longest + ".");
      this.maxRetryAfter = Durations.capped(longest);
      return this;
    }

    /** Sets the statuses to retry. The default is 408, 429, 500, 502, 503 and 504. */
    public Builder statuses(Collection<Integer> retried) {
      for (int status : retried) {
        require(
            status >= 400 && status <= 599,
            "A retried status must be from 400 to 599, but is " + status + ".");
      }
      this.statuses = Set.copyOf(retried);
      return this;
    }

    /** Returns the policy. */
    public DeliveryRetryPolicy build() {
      return new DeliveryRetryPolicy(this);
    }

    private static int retries(String name, int count) {
      require(
          count >= 0,
          name + " is " + count + ". Give 0 or more, or DeliveryRetryPolicy.UNLIMITED.");
      return count;
    }

    private static void require(boolean valid, String problem) {
      if (!valid) {
        throw new IllegalArgumentException(problem);
      }
    }
  }
}
