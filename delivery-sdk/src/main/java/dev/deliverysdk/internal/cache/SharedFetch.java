package dev.deliverysdk.internal.cache;

import dev.deliverysdk.internal.engine.CallScope;
import dev.deliverysdk.internal.engine.Calls;
import dev.deliverysdk.internal.engine.Futures;
import dev.deliverysdk.internal.engine.Timer;
import dev.deliverysdk.internal.engine.Trouble;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * One fetch for the cache. It is a call of its own, with its own deadline and events, so it belongs
 * to none of the callers who wait for it. It is cancelled only when all of them have cancelled.
 */
final class SharedFetch<V> {
  private final Calls calls;
  private final CallScope maker;
  private final CallScope call;
  private final Timer timer;
  private final Supplier<CompletableFuture<Moment>> turn;
  private final Function<Moment, CompletableFuture<Loader.Loaded<V>>> load;
  private final CompletableFuture<Loader.Loaded<V>> result = new CompletableFuture<>();
  private final CompletableFuture<?> done = result.handle((loaded, failure) -> true);
  private final Consumer<SharedFetch<V>> unlist;
  private boolean started;

  /** Those who want the result, starting with whoever made the fetch. */
  private final AtomicInteger wanted = new AtomicInteger(1);

  /** Until the fetch has had its turn, no invalidation can be newer than it. */
  private volatile long epoch = Long.MAX_VALUE;

  SharedFetch(
      Calls calls,
      CallScope maker,
      CallScope call,
      Timer timer,
      Supplier<CompletableFuture<Moment>> turn,
      Function<Moment, CompletableFuture<Loader.Loaded<V>>> load,
      Consumer<SharedFetch<V>> unlist) {
    this.calls = calls;
    this.maker = maker;
    this.call = call;
    this.timer = timer;
    this.turn = turn;
    this.load = load;
    this.unlist = unlist;
  }

  /**
   * Starts the fetch if it was made for this caller, and tells whether it was. Listeners run here,
   * so no lock may be held.
   */
  boolean startIfMadeFor(CallScope caller) {
    if (caller != maker) {
      return false;
    }
    if (!started) {
      started = true;
      CompletableFuture<Loader.Loaded<V>> outcome =
          Futures.catching(() -> calls.begin(call, () -> turn.get().thenCompose(this::load)));
      Futures.forward(outcome.whenComplete((loaded, failure) -> unlist.accept(this)), result);
    }
    return true;
  }

  /** Returns false if the fetch has been cancelled. */
  boolean join() {
    return wanted.updateAndGet(count -> count == 0 ? 0 : count + 1) > 0;
  }

  void leave() {
    if (wanted.decrementAndGet() == 0) {
      call.cancel();
    }
  }

  /** How many invalidations there had been when it began. */
  long epoch() {
    return epoch;
  }

  long nanosElapsed() {
    return call.nanosElapsed();
  }

  int attempts() {
    return call.events().attempts();
  }

  Trouble trouble() {
    return call.trouble();
  }

  CompletableFuture<Loader.Loaded<V>> result() {
    return result;
  }

  /** Completes normally, however the fetch ends. */
  CompletableFuture<?> done() {
    return done;
  }

  boolean isInTrouble(long patience) {
    return trouble().failed().isDone() || call.nanosElapsed() >= patience;
  }

  /**
   * Completes when a caller who has a stand-in should wait no longer, and at the latest in this
   * time.
   */
  CompletableFuture<?> doneOrInTrouble(long patience, long atLatest) {
    CompletableFuture<?> alarm = timer.alarm(Math.min(atLatest, patience - call.nanosElapsed()));
    // The API may have been silent for other requests since long before this one.
    CompletableFuture<?> silent =
        patience <= Trouble.SILENCE.toNanos() ? trouble().silent() : alarm;
    CompletableFuture<?> first = CompletableFuture.anyOf(done, trouble().failed(), silent, alarm);
    Futures.whenDone(first, () -> alarm.cancel(false));
    return first;
  }

  private CompletableFuture<Loader.Loaded<V>> load(Moment asked) {
    epoch = asked.epoch();
    return load.apply(asked);
  }
}
