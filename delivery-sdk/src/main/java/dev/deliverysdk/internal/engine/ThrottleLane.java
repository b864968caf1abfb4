package dev.deliverysdk.internal.engine;

import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * The one queue through which a client's throttled requests leave, in order, at a {@link Pace}.
 * First attempts never enter it, since the CDN may answer them. Thread-safe.
 *
 * <p>While new requests keep being throttled, the limit is contended, by this client's own first
 * attempts or by others, and there is no pace to learn. The lane then moves at least three times as
 * fast as it fills, so that nothing starves. A request that is running out of attempts stays out of
 * that scramble for a while, in case it ends.
 */
public final class ThrottleLane {
  private static final long CONTENTION_WINDOW = Pace.SECOND / 2;
  private static final int OUTFLOW_OVER_INFLOW = 3;
  private static final int THROTTLES_BEFORE_CAUTION = 3;
  private static final long CALM = 3 * Pace.SECOND / 2;
  private static final long LONGEST_CAUTION = 10 * Pace.SECOND;

  /** Past this share of its remaining time, a request would rather try than wait. */
  private static final double LONGEST_SHARE_IN_LANE = 0.75;

  private final Timer timer;
  private final Turnstile turnstile;

  // Guarded by the turnstile.
  private final Pace pace = new Pace();

  /** Holds so few that contention cannot drive the lane past the API's limit. */
  private final Recent joins = new Recent(Pace.API_LIMIT / 2 / OUTFLOW_OVER_INFLOW);

  private int seats;

  public ThrottleLane(Timer timer) {
    this.timer = timer;
    this.turnstile = new Turnstile(timer, new Departures());
  }

  /** Notes that the rate limit let a request through. */
  public void accepted() {
    synchronized (turnstile) {
      pace.accepted(timer.now());
    }
  }

  /** Admits a request that has just had its first 429. */
  public Seat join() {
    synchronized (turnstile) {
      seats++;
      joins.add(timer.now());
      pace.firstAttemptThrottled(timer.now());
      turnstile.release();
      return new Seat();
    }
  }

  private final class Departures implements Turnstile.Schedule {
    private long lastAt = timer.now();

    @Override
    public long delay(long now) {
      // A request on its own has nobody to be spaced from.
      if (seats == 1) {
        return 0;
      }
      int inflow = joins.countSince(now - CONTENTION_WINDOW);
      long paced = pace.delay(now);
      return inflow == 0
          ? paced
          : Math.min(
              paced, lastAt + CONTENTION_WINDOW / ((long) inflow * OUTFLOW_OVER_INFLOW) - now);
    }

    @Override
    public void passed(long now) {
      if (pace.delay(now) <= 0) {
        pace.departed();
      }
      lastAt = now;
    }
  }

  /** One request's place, from its first 429 until it {@link #leave}s. */
  public final class Seat {
    private int throttles = 1;
    private long leftAt;
    private @Nullable Runnable waiting;
    private @Nullable Future<?> lastCall;

    private Seat() {}

    /** Queues the request. The action runs under the lane's lock, so it must only hand off. */
    public void awaitTurn(long nanosLeft, Runnable go) {
      synchronized (turnstile) {
        Runnable turn =
            () -> {
              withdraw();
              leftAt = timer.now();
              go.run();
            };
        waiting = turn;
        lastCall = timer.after((long) (nanosLeft * LONGEST_SHARE_IN_LANE), () -> jump(turn));
        long caution =
            throttles < THROTTLES_BEFORE_CAUTION ? 0 : Math.min(nanosLeft / 3, LONGEST_CAUTION);
        enterWhenCalm(turn, timer.now() + caution);
      }
    }

    public void accepted() {
      synchronized (turnstile) {
        pace.laneAccepted(timer.now(), seats - 1);
        turnstile.release();
      }
    }

    public void throttled() {
      synchronized (turnstile) {
        throttles++;
        pace.laneThrottled(timer.now(), leftAt);
      }
    }

    public void leave() {
      synchronized (turnstile) {
        withdraw();
        seats--;
      }
    }

    private void enterWhenCalm(Runnable turn, long atLatest) {
      synchronized (turnstile) {
        long now = timer.now();
        if (waiting != turn) {
          return;
        }
        if (seats > 1 && joins.countSince(now - CALM) > 0 && now - atLatest < 0) {
          var unused = timer.after(CONTENTION_WINDOW, () -> enterWhenCalm(turn, atLatest));
        } else {
          turnstile.enter(turn);
        }
      }
    }

    private void jump(Runnable turn) {
      synchronized (turnstile) {
        if (waiting == turn) {
          turn.run();
        }
      }
    }

    private void withdraw() {
      if (waiting != null && lastCall != null) {
        turnstile.withdraw(waiting);
        lastCall.cancel(false);
        waiting = null;
      }
    }
  }
}
