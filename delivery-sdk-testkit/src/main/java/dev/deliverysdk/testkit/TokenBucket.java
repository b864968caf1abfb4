package dev.deliverysdk.testkit;

import java.time.Duration;
import java.util.Optional;

/** A rate limit that allows a burst, and then an even pace. */
final class TokenBucket implements RateLimit {
  private final double perNano;
  private final int capacity;
  private double tokens;
  private long filledAt = System.nanoTime();

  TokenBucket(int requests, Duration period) {
    if (requests < 1 || period.isNegative() || period.isZero()) {
      throw new IllegalArgumentException(
          "A rate limit needs at least 1 request in a positive period, not "
              + requests
              + " in "
              + period);
    }
    this.perNano = (double) requests / period.toNanos();
    this.capacity = requests;
    this.tokens = requests;
  }

  @Override
  public synchronized Optional<Duration> admit() {
    long now = System.nanoTime();
    tokens = Math.min(capacity, tokens + (now - filledAt) * perNano);
    filledAt = now;
    if (tokens < 1) {
      return Optional.of(Duration.ofNanos((long) Math.ceil((1 - tokens) / perNano)));
    }
    tokens--;
    return Optional.empty();
  }
}
