package dev.deliverysdk.internal.engine;

/**
 * A guess at the server's token bucket, which decides when the next throttled request may leave.
 *
 * <p>The first guess is what the server accepted just before it throttled. Credit builds up at that
 * rate, and each request spends one, so those that have waited out a {@code Retry-After} can leave
 * together. Any 429 shows that the bucket is empty, so the credit is lost. A 429 in the lane also
 * cuts the rate towards what was really accepted, and costs a short pause. Successes raise the
 * rate, the faster the longer they have lasted.
 *
 * <p>Not thread-safe. Times are nanoseconds.
 */
final class Pace {
  static final long SECOND = 1_000_000_000;

  /** The API's own limit, and the guess when there is nothing to go by. */
  static final int API_LIMIT = 100;

  private static final double SLOWEST = 1;
  private static final double SMALLEST_CUT = 0.9;
  private static final double DEEPEST_CUT = 0.5;

  /** The rate grows by this share a second, for each second since the last 429. */
  private static final double ACCELERATION = 0.15;

  /**
   * A higher rate is tried only if the queue would take this long. If the try fails it costs a
   * {@code Retry-After}, which a shorter queue would not win back.
   */
  private static final double SECONDS_WORTH_PROBING = 3;

  private static final double PAUSE_SECONDS = 0.25;

  private enum Phase {
    /** Nothing has left the lane since a first attempt was throttled. */
    UNKNOWN,
    GUESSED,
    /** The guess may be far too low, so each success lets another request go. */
    SEARCHING,
    /** The lane has met the limit itself. */
    MEASURED
  }

  private final Recent accepted = new Recent(2 * API_LIMIT);
  private Phase phase = Phase.UNKNOWN;
  private double perSecond;
  private double credit;
  private long creditedAt;
  private long throttledAt;
  private int acceptedSinceThrottled;

  void accepted(long now) {
    accepted.add(now);
  }

  void firstAttemptThrottled(long now) {
    phase = Phase.UNKNOWN;
    emptied(now);
  }

  void laneAccepted(long now, int backlog) {
    acceptedSinceThrottled++;
    boolean worthProbing = backlog > perSecond * SECONDS_WORTH_PROBING;
    if (phase == Phase.GUESSED && worthProbing) {
      phase = Phase.SEARCHING;
    }
    if (phase == Phase.SEARCHING) {
      credit++;
      perSecond = Math.max(perSecond, measuredRate(now));
    } else if (worthProbing) {
      perSecond += ACCELERATION * secondsSinceThrottled(now);
    }
  }

  void laneThrottled(long now, long leftAt) {
    // Requests that were already on their way bring no news of the present rate.
    if (phase != Phase.UNKNOWN && leftAt - throttledAt >= 0) {
      double cut =
          Math.min(perSecond * SMALLEST_CUT, Math.max(perSecond * DEEPEST_CUT, measuredRate(now)));
      perSecond = Math.max(SLOWEST, cut);
      phase = Phase.MEASURED;
    }
    emptied(now);
    credit = -perSecond * PAUSE_SECONDS;
  }

  /** How long until a request may leave. */
  long delay(long now) {
    if (phase == Phase.UNKNOWN) {
      perSecond = guess();
    }
    credit = Math.min(perSecond, credit + perSecond * (now - creditedAt) / SECOND);
    creditedAt = now;
    return (long) Math.ceil(SECOND * (1 - credit) / perSecond);
  }

  void departed() {
    if (phase == Phase.UNKNOWN) {
      phase = Phase.GUESSED;
    }
    credit--;
  }

  private void emptied(long now) {
    credit = 0;
    creditedAt = now;
    throttledAt = now;
    acceptedSinceThrottled = 0;
  }

  private double measuredRate(long now) {
    return acceptedSinceThrottled / Math.max(secondsSinceThrottled(now), PAUSE_SECONDS);
  }

  private double secondsSinceThrottled(long now) {
    return (now - throttledAt) / (double) SECOND;
  }

  /**
   * Estimates the rate from what was accepted in the second before the 429. That was one full
   * bucket, which holds a second's worth, and what flowed in meanwhile.
   */
  private double guess() {
    int count = accepted.countSince(throttledAt - SECOND);
    if (count == 0) {
      return API_LIMIT;
    }
    double draining = Math.max(0, throttledAt - accepted.latest(count - 1)) / (double) SECOND;
    return Math.max(SLOWEST, count / (1 + draining));
  }
}
