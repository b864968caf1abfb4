package dev.deliverysdk.internal.engine;

import static dev.deliverysdk.internal.engine.FailureKinds.isAnswer;
import static dev.deliverysdk.internal.engine.FailureKinds.isOutage;
import static dev.deliverysdk.internal.engine.FailureKinds.isThrottle;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.deliverysdk.DeliveryListener.Wait;
import dev.deliverysdk.internal.mapping.Decoder;
import dev.deliverysdk.internal.wire.Request;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Decides when an attempt may leave. One that follows a 429 first takes its turn in the {@link
 * ThrottleLane}. Every attempt then needs a permit from the user's rate limit, if there is one, and
 * a place among the requests in flight.
 */
public final class PacingStage implements Stage {
  private final Timer timer;
  private final ThrottleLane lane;
  private final @Nullable RateLimit rateLimit;
  private final InFlightLimit inFlight;
  private final RecoveryPacer recovery = new RecoveryPacer();
  private final Stage next;
  private final Map<RequestOfCall, ThrottleLane.Ticket> throttled = new ConcurrentHashMap<>();

  private volatile long lastAnswerOfApi;

  private record RequestOfCall(Request request, CallScope call) {}

  public PacingStage(
      RateLimit.@Nullable Settings rateLimit, int maxInFlight, Timer timer, Stage next) {
    this.timer = timer;
    this.lane = new ThrottleLane(timer);
    this.rateLimit = rateLimit == null ? null : new RateLimit(timer, rateLimit);
    this.inFlight = new InFlightLimit(timer, maxInFlight);

    this.next = next;
    this.lastAnswerOfApi = timer.now();
  }

  @Override
  public <V> CompletableFuture<Fetched<V>> fetch(
      Request request, Decoder<V> decoder, CallScope call) {
    RequestOfCall id = new RequestOfCall(request, call);
    ThrottleLane.Ticket ticket = throttled.get(id);
    CompletableFuture<?> turn =
        ticket == null ? completedFuture(null) : ticket.turn(call.nanosLeft());
    return queue(call, turn, Wait.Kind.THROTTLE_LANE)
        .thenCompose(
            done ->
                queue(
                    call,
                    rateLimit == null ? completedFuture(null) : rateLimit.permit(),
                    Wait.Kind.RATE_LIMIT))
        .thenCompose(
            done ->
                watchForSilence(
                    call, () -> inFlight(call, () -> next.fetch(request, decoder, call))))
        .whenComplete((fetched, failure) -> learn(id, fetched, Futures.unwrap(failure)));
  }

  private CompletableFuture<?> queue(CallScope call, CompletableFuture<?> turn, Wait.Kind kind) {
    if (turn.isDone()) {
      return turn;
    }
    long queuedAt = timer.now();
    return call.await(turn, "the rate limit")
        .thenRun(() -> call.events().waited(kind, timer.now() - queuedAt));
  }

  private <T> CompletableFuture<T> watchForSilence(
      CallScope call, Supplier<CompletableFuture<T>> attempt) {
    long firstCheck = inFlight.isApiSilent() ? 0 : Trouble.SILENCE.toNanos();
    CompletableFuture<T> sent = attempt.get();
    checkForSilence(call, sent, firstCheck);
    return sent;
  }

  /** One slow request is no silence while the API answers others. The CDN's answers don't count. */
  private void checkForSilence(CallScope call, CompletableFuture<?> sent, long inNanos) {
    timer.unlessDone(
        sent,
        inNanos,
        () -> {
          long left = lastAnswerOfApi + Trouble.SILENCE.toNanos() - timer.now();
          if (left <= 0) {
            call.trouble().reportSilence();
          } else {
            checkForSilence(call, sent, left);
          }
        });
  }

  private <T> CompletableFuture<T> inFlight(
      CallScope call, Supplier<CompletableFuture<T>> attempt) {
    CompletableFuture<Integer> place = inFlight.enter();
    CompletableFuture<T> sent =
        call.await(place, "a connection")
            .thenCompose(
                crowd ->
                    crowd == InFlightLimit.ADMITTED
                        ? attempt.get()
                        : recovery
                            .awaitTurn(call, crowd)
                            .thenCompose(done -> inFlight(call, attempt)));
    return sent.whenComplete(
        (value, failure) -> inFlight.leave(place, isAnswer(Futures.unwrap(failure))));
  }

  private void learn(RequestOfCall id, @Nullable Fetched<?> fetched, @Nullable Throwable failure) {
    ThrottleLane.Ticket ticket = throttled.get(id);
    if (!isThrottle(failure)) {
      if (isAnswer(failure) && !isOutage(failure) && (fetched == null || !fetched.isCdnHit())) {
        lastAnswerOfApi = timer.now();
        lane.accepted(ticket);
      }
    } else if (ticket != null) {
      ticket.throttled();
    } else {
      throttled.put(id, lane.join());
      id.call().onEnd(() -> leaveLane(id));
    }
    if (fetched != null) {
      leaveLane(id);
    }
  }

  private void leaveLane(RequestOfCall id) {
    ThrottleLane.Ticket ticket = throttled.remove(id);
    if (ticket != null) {
      ticket.leave();
    }
  }
}
