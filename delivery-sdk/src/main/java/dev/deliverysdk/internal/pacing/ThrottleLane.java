package dev.deliverysdk.internal.pacing;

import dev.deliverysdk.internal.threads.Timer;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * The one queue through which a client's throttled requests leave, in order, at a {@link Pace}.
 * First attempts never enter it, since the CDN may answer them. Thread-safe.
 */
public final class ThrottleLane {
  private final Timer timer;
  private final Pace pace = new Pace();
  private final Map<Seat, Runnable> queue = new LinkedHashMap<>();
  private int seats;
  private @Nullable Future<?> alarm;

  public ThrottleLane(Timer timer) {
    this.timer = timer;
  }

  /** Notes that the rate limit let a request through. */
  public synchronized void accepted() {
    pace.accepted(timer.now());
  }

  /** Admits a request that has just had its first 429. */
  public synchronized Seat join() {
    if (seats++ == 0) {
      pace.forget();
    }
    pace.throttled(timer.now());
    return new Seat();
  }

  private void release() {
    if (alarm != null) {
      alarm.cancel(false);
      alarm = null;
    }
    for (var waiting = queue.entrySet().iterator(); waiting.hasNext(); ) {
      long now = timer.now();
      long delay = pace.delay(now);
      // A request on its own has nobody to be spaced from.
      if (delay > 0 && seats > 1) {
        alarm = timer.after(delay, this::onAlarm);
        return;
      }
      Map.Entry<Seat, Runnable> next = waiting.next();
      waiting.remove();
      next.getKey().leftAt = now;
      pace.departed();
      next.getValue().run();
    }
  }

  private synchronized void onAlarm() {
    release();
  }

  /** One request's place, from its first 429 until it {@link #leave}s. */
  public final class Seat {
    private long leftAt;

    private Seat() {}

    /** Queues the request. The action runs under the lane's lock, so it must only hand off. */
    public void awaitTurn(Runnable go) {
      synchronized (ThrottleLane.this) {
        queue.put(this, go);
        if (alarm == null) {
          release();
        }
      }
    }

    public void accepted() {
      synchronized (ThrottleLane.this) {
        pace.laneAccepted(timer.now(), seats - 1);
        release();
      }
    }

    public void throttled() {
      synchronized (ThrottleLane.this) {
        pace.laneThrottled(timer.now(), leftAt);
      }
    }

    public void leave() {
      synchronized (ThrottleLane.this) {
        queue.remove(this);
        seats--;
      }
    }
  }
}
