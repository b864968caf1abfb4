package dev.deliverysdk.internal.pacing;

/**
 * A guess at the server's token bucket, which decides when the next throttled request may leave.
 *
 * <p>The first guess is what the server accepted in the second before it throttled. Credit builds
 * up at that rate, so requests that have waited out a {@code Retry-After} can leave together. Any
 * 429 shows that the bucket is empty: credit drops to nothing and the lane holds still, which keeps
 * it from competing with first attempts. A 429 in the lane also cuts the rate, towards what was
 * accepted since the last. Successes raise it, the faster the longer they have lasted.
 *
 * <p>Not thread-safe. Times are nanoseconds.
 */
final class Pace {
  private static final double SECOND = 1e9;

  /** The API's own limit, and the guess when there is nothing to go by. */
  private static final int API_LIMIT = 100;

  private static final double SLOWEST = 1;
  private static final double SMALLEST_CUT = 0.9;
  private static final double DEEPEST_CUT = 0.5;

  /** The rate grows by this share a second, for each second since the last 429. */
  private static final double ACCELERATION = 0.15;

  /**
   * A probe that fails costs a {@code Retry-After}, which a backlog shorter than this can't hide.
   */
  private static final double SECONDS_WORTH_PROBING = 1.5;

  private static final double HOLD_PERMITS = 3;
  private static final double SHORTEST_HOLD_SECONDS = 0.25;
  private static final double LONGEST_HOLD_SECONDS = 0.75;

  private final long[] latestAccepted = new long[API_LIMIT];
  private long acceptedCount;

  private boolean guessed;
  private double perSecond;
  private double credit;
  private long creditedAt;
  private long throttledAt;
  private int acceptedSinceThrottled;

  /** Starts afresh, as an old pace says nothing about a new burst. */
  void forget() {
    guessed = false;
  }

  void accepted(long now) {
    latestAccepted[(int) (acceptedCount++ % API_LIMIT)] = now;
  }

  void throttled(long now) {
    credit = 0;
    creditedAt = now;
    throttledAt = now;
    acceptedSinceThrottled = 0;
  }

  void laneAccepted(long now, int backlog) {
    acceptedSinceThrottled++;
    if (backlog > perSecond * SECONDS_WORTH_PROBING) {
      perSecond += ACCELERATION * secondsSinceThrottled(now);
    }
  }

  void laneThrottled(long now, long leftAt) {
    // Requests that were already on their way bring no news of the present rate.
    if (leftAt - throttledAt >= 0) {
      double measured =
          acceptedSinceThrottled / Math.max(secondsSinceThrottled(now), SHORTEST_HOLD_SECONDS);
      perSecond =
          Math.max(
              SLOWEST,
              Math.min(perSecond * SMALLEST_CUT, Math.max(perSecond * DEEPEST_CUT, measured)));
    }
    throttled(now);
  }

  /** How long until a request may leave. */
  long delay(long now) {
    if (!guessed) {
      perSecond = recentlyAccepted();
    }
    credit = Math.min(perSecond, credit + perSecond * (now - creditedAt) / SECOND);
    creditedAt = now;
    double hold =
        Math.max(SHORTEST_HOLD_SECONDS, Math.min(LONGEST_HOLD_SECONDS, HOLD_PERMITS / perSecond));
    return (long)
        Math.ceil(SECOND * Math.max(hold - secondsSinceThrottled(now), (1 - credit) / perSecond));
  }

  void departed() {
    guessed = true;
    credit--;
  }

  private double secondsSinceThrottled(long now) {
    return (now - throttledAt) / SECOND;
  }

  private int recentlyAccepted() {
    int count = 0;
    for (int i = 0; i < Math.min(acceptedCount, API_LIMIT); i++) {
      count += throttledAt - latestAccepted[i] < SECOND ? 1 : 0;
    }
    return count == 0 ? API_LIMIT : count;
  }
}
