package dev.deliverysdk.internal.engine;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;

/**
 * Throttle lanes against a rate limit, in virtual time, so that thousands of bursts take no longer
 * than one real one. Calls retry as the default policy does after {@code Retry-After: 1}.
 */
final class Simulation implements Timer {
  private static final double SECOND = 1e9;
  private static final int MAX_ATTEMPTS = 6;
  private static final long DEADLINE = 30_000_000_000L;

  private final PriorityQueue<Event> events =
      new PriorityQueue<>(Comparator.comparingLong(Event::at).thenComparingLong(Event::order));
  private final Random random;
  private final Limit limit;
  private final double latencySeconds;
  private long now;
  private long scheduled;

  int requests;
  int failures;
  double finishedAt;

  /** How long each call took that succeeded after a 429. */
  final List<Double> throttledSeconds = new ArrayList<>();

  private record Event(long at, long order, FutureTask<?> task) {}

  interface Limit {
    boolean accepts(double seconds);

    static Limit tokenBucket(double perSecond, double capacity) {
      double[] fullAt = {0};
      return seconds -> {
        double next = Math.max(fullAt[0], seconds) + 1 / perSecond;
        boolean accepted = next - seconds <= capacity / perSecond + 1e-9;
        fullAt[0] = accepted ? next : fullAt[0];
        return accepted;
      };
    }

    static Limit fixedWindow(int perSecond, double phase) {
      Map<Long, Integer> counts = new HashMap<>();
      return seconds -> counts.merge((long) (seconds + phase), 1, Integer::sum) <= perSecond;
    }
  }

  Simulation(long seed, Limit limit) {
    this.random = new Random(new SplittableRandom(seed).nextLong());
    this.limit = limit;
    this.latencySeconds = 0.001 + random.nextDouble() * 0.02;
  }

  @Override
  public long now() {
    return now;
  }

  @Override
  public Future<?> after(long nanos, Runnable task) {
    Event event = new Event(now + nanos, scheduled++, new FutureTask<>(task, null));
    events.add(event);
    return event.task();
  }

  /** Spreads calls over a time, at random. */
  void calls(ThrottleLane lane, int count, double fromSecond, double overSeconds) {
    for (int i = 0; i < count; i++) {
      in(fromSecond + random.nextDouble() * overSeconds, () -> send(lane, null, 1, now + DEADLINE));
    }
  }

  /** Another process that spends the same limit, and does not retry. */
  void rival(int perSecond, int seconds) {
    for (int i = 0; i < perSecond * seconds; i++) {
      in(random.nextDouble() * seconds, () -> limit.accepts(now / SECOND));
    }
  }

  Simulation run() {
    while (!events.isEmpty()) {
      Event event = events.remove();
      now = event.at();
      event.task().run();
    }
    return this;
  }

  private void send(ThrottleLane lane, ThrottleLane.Ticket ticket, int attempt, long deadline) {
    if (now > deadline) {
      failures++;
      ticket.leave();
      return;
    }
    requests++;
    boolean accepted = limit.accepts(now / SECOND);
    in(
        latencySeconds,
        () -> {
          if (accepted) {
            lane.accepted(ticket);
            finishedAt = now / SECOND;
          }
          if (ticket == null) {
            if (!accepted) {
              retry(lane, lane.join(), attempt, deadline);
            }
          } else if (accepted) {
            throttledSeconds.add((now - (deadline - DEADLINE)) / SECOND);

            ticket.leave();
          } else {
            ticket.throttled();
            retry(lane, ticket, attempt, deadline);
          }
        });
  }

  private void retry(ThrottleLane lane, ThrottleLane.Ticket ticket, int attempt, long deadline) {
    if (attempt == MAX_ATTEMPTS) {
      failures++;
      ticket.leave();
      return;
    }
    double backoff = 0.1 * Math.pow(2, attempt - 1) * (1 + random.nextDouble());
    in(
        Math.max(backoff, 1 + 0.15 * random.nextDouble()),
        () ->
            Futures.whenDone(
                ticket.turn(deadline - now),
                () -> in(0, () -> send(lane, ticket, attempt + 1, deadline))));
  }

  private void in(double seconds, Runnable task) {
    var unused = after((long) (seconds * SECOND), task);
  }
}
