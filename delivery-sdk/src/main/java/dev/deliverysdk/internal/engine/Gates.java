package dev.deliverysdk.internal.engine;

import dev.deliverysdk.DeliveryListener.Wait;
import dev.deliverysdk.internal.wire.Reply;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * One request's way through the throttle lane and the rate limit. It lives in its call's mailbox.
 */
final class Gates {
  private final Call<?> call;
  private final Executor mailbox;
  private ThrottleLane.@Nullable Seat seat;
  private @Nullable Runnable awaitingPermit;

  /** False if a permit was there for the taking, which is no wait to report. */
  private boolean queued;

  Gates(Call<?> call, Executor mailbox) {
    this.call = call;
    this.mailbox = mailbox;
  }

  /**
   * Runs the next attempt when it may leave: at once, unless it was throttled or is rate limited.
   */
  void pass(Runnable attempt) {
    if (seat == null) {
      awaitPermit(attempt);
    } else {
      seat.awaitTurn(
          call.nanosLeft(), reporting(Wait.Kind.THROTTLE_LANE, () -> awaitPermit(attempt)));
    }
  }

  void learnFrom(Reply reply) {
    if (reply.status() == Reply.TOO_MANY_REQUESTS) {
      if (seat == null) {
        seat = call.engine.lane.join();
      } else {
        seat.throttled();
      }
    } else if (reply.status() < 500 && !reply.isCdnHit()) {
      call.engine.lane.accepted();
      if (seat != null) {
        seat.accepted();
      }
    }
  }

  void leave() {
    if (seat != null) {
      seat.leave();
      seat = null;
    }
    if (awaitingPermit != null && call.engine.rateLimit != null) {
      call.engine.rateLimit.withdraw(awaitingPermit);
    }
  }

  private void awaitPermit(Runnable attempt) {
    if (call.engine.rateLimit == null) {
      attempt.run();
    } else {
      awaitingPermit = reporting(Wait.Kind.RATE_LIMIT, attempt);
      queued = call.engine.rateLimit.awaitPermit(awaitingPermit);
    }
  }

  private Runnable reporting(Wait.Kind kind, Runnable next) {
    long queuedAt = System.nanoTime();
    queued = true;
    return () ->
        mailbox.execute(
            () -> {
              if (queued) {
                call.events.waited(kind, System.nanoTime() - queuedAt);
              }
              next.run();
            });
  }
}
