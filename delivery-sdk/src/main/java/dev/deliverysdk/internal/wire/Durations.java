package dev.deliverysdk.internal.wire;

import java.time.Duration;

/**
 * Keeps durations, from users and from servers, where sums of their nanoseconds cannot overflow.
 */
public final class Durations {
  public static final Duration LONGEST = Duration.ofDays(100 * 365);

  private Durations() {}

  public static Duration capped(Duration duration) {
    return min(duration, LONGEST);
  }

  public static Duration min(Duration one, Duration other) {
    return one.compareTo(other) > 0 ? other : one;
  }

  public static Duration positive(String name, Duration duration) {
    if (duration.isNegative() || duration.isZero()) {
      throw new IllegalArgumentException(name + " must be positive, but is " + duration + ".");
    }
    return capped(duration);
  }
}
