package dev.deliverysdk.internal.cache;

import dev.deliverysdk.internal.cache.Loader.Loaded;
import dev.deliverysdk.internal.engine.CallScope;
import dev.deliverysdk.internal.engine.Futures;
import dev.deliverysdk.internal.engine.Trouble;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

/**
 * One fetch for the cache. It is a call of its own, with its own deadline and events, so it belongs
 * to none of the callers who wait for it. It is cancelled only when all of them have cancelled.
 */
final class SharedFetch<V> {
  final CallScope call;
  final CompletableFuture<Loaded<V>> result = new CompletableFuture<>();

  /**
   * How many invalidations there had been when it asked. Until then it counts as newer than all.
   */
  volatile long epoch = Long.MAX_VALUE;

  private final CallScope maker;
  private final Function<SharedFetch<V>, CompletableFuture<Loaded<V>>> load;
  private boolean started;

  /** How many callers want the result, starting with the maker. */
  private final AtomicInteger callers = new AtomicInteger(1);

  SharedFetch(
      CallScope maker,
      CallScope call,
      Function<SharedFetch<V>, CompletableFuture<Loaded<V>>> load) {
    this.maker = maker;
    this.call = call;
    this.load = load;
  }

  /**
   * Starts the fetch if it was made for this caller, and tells whether it was. Listeners run here,
   * so no lock may be held.
   */
  boolean startIfMadeFor(CallScope caller) {
    if (caller == maker && !started) {
      started = true;
      Futures.forward(load.apply(this), result);
    }
    return caller == maker;
  }

  /** Returns false if the fetch has been cancelled. */
  boolean join() {
    return callers.updateAndGet(count -> count == 0 ? 0 : count + 1) > 0;
  }

  void leave() {
    if (callers.decrementAndGet() == 0) {
      call.cancel();
    }
  }

  int attempts() {
    return call.events().attempts();
  }

  Trouble trouble() {
    return call.trouble();
  }
}
