package dev.deliverysdk.internal.engine;

import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * The one queue through which a client's throttled requests leave, in order. First attempts never
 * enter it, since the CDN may answer them. Thread-safe.
 *
 * <p>Suppose that 1,000 calls start at once, and the API takes 100 a second. It accepts 100, and
 * tells 900 to retry after a second. If they did, 800 would be throttled again, and many would run
 * out of attempts. So after its own wait each joins this lane, which lets them out at a {@link
 * Pace} that it learns from the replies. It saw 100 accepted, so it starts at 100 a second, and all
 * 900 succeed at their second attempt within nine seconds.
 *
 * <p>There is no pace to learn while new requests keep being throttled, as when another process
 * spends the same limit. The lane then moves at least three times as fast as it fills, so that
 * nothing starves. A request that is running out of attempts first waits a while for that to end.
 */
final class ThrottleLane {
  private static final long CONTENTION_WINDOW = Pace.SECOND / 2;
  private static final int OUTFLOW_OVER_INFLOW = 3;
  private static final int THROTTLES_BEFORE_CAUTION = 3;
  private static final long CALM = 3 * Pace.SECOND / 2;
  private static final long LONGEST_CAUTION = 10 * Pace.SECOND;

  private final Timer timer;
  private final PacedQueue queue;

  // Guarded by the queue.
  private final Pace pace = new Pace();

  /**
   * When requests last joined. It keeps only a few, which caps the pace that contention can set at
   * the API's limit.
   */
  private final Recent joins = new Recent(Pace.API_LIMIT / 2 / OUTFLOW_OVER_INFLOW);

  private int tickets;

  ThrottleLane(Timer timer) {
    this.timer = timer;
    this.queue = new PacedQueue(timer, new Departures());
  }

  /** Notes that the API let a request through, which has a ticket if it came by the lane. */
  void accepted(@Nullable Ticket ticket) {
    synchronized (queue) {
      pace.accepted(timer.now());
      if (ticket != null) {
        pace.laneAccepted(timer.now(), tickets - 1);
        queue.release();
      }
    }
  }

  /** Admits a request that has just had its first 429. */
  Ticket join() {
    synchronized (queue) {
      tickets++;
      joins.add(timer.now());
      pace.firstAttemptThrottled(timer.now());
      queue.release();
      return new Ticket();
    }
  }

  private final class Departures implements PacedQueue.Schedule {
    private long lastAt = timer.now();

    @Override
    public long delay(long now) {
      // A request on its own has nobody to be spaced from.
      if (tickets == 1) {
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
    public void departed(long now) {
      if (pace.delay(now) <= 0) {
        pace.departed();
      }
      lastAt = now;
    }
  }

  /** One request's place, from its first 429 until it leaves. */
  final class Ticket {
    private int throttles = 1;
    private long departedAt;

    /** Completes when the request may be sent. Cancelling it gives up the turn. */
    CompletableFuture<?> turn(long nanosLeft) {
      CompletableFuture<?> turn = new CompletableFuture<>();
      Futures.whenDone(turn, this::departed);
      long caution =
          throttles < THROTTLES_BEFORE_CAUTION ? 0 : Math.min(nanosLeft / 3, LONGEST_CAUTION);
      enterWhenCalm(turn, timer.now() + caution);
      return turn;
    }

    void throttled() {
      synchronized (queue) {
        throttles++;
        pace.laneThrottled(timer.now(), departedAt);
      }
    }

    void leave() {
      synchronized (queue) {
        tickets--;
      }
    }

    private void departed() {
      synchronized (queue) {
        departedAt = timer.now();
      }
    }

    private void enterWhenCalm(CompletableFuture<?> turn, long atLatest) {
      synchronized (queue) {
        long now = timer.now();
        if (tickets > 1 && joins.countSince(now - CALM) > 0 && now - atLatest < 0) {
          var unused = timer.after(CONTENTION_WINDOW, () -> enterWhenCalm(turn, atLatest));
        } else {
          queue.enter(turn);
        }
      }
    }
  }
}
