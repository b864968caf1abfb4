package dev.deliverysdk.internal.engine;

import dev.deliverysdk.internal.cache.ContentCache;
import dev.deliverysdk.internal.cache.Entry;
import dev.deliverysdk.internal.cache.Key;
import dev.deliverysdk.internal.mapping.Decoder;
import dev.deliverysdk.internal.wire.Request;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * A client's cache, in front of its exchanges. A hit is answered on the caller's thread. On a miss,
 * the call becomes a {@link Waiter} for the one {@link Flight} that fetches its key.
 */
final class CacheStage {
  final Engine engine;
  final ContentCache cache;

  private final Key.Scope scope;

  /** The flights that a caller may join. Guarded by this stage's lock. */
  private final Map<Key<?>, Flight<?>> flights = new HashMap<>();

  CacheStage(Engine engine, CallSettings.Caching caching) {
    this.engine = engine;
    this.cache = caching.cache();
    this.scope = new Key.Scope(engine.environment, caching.mappingRules());
  }

  <V> CompletableFuture<V> fetch(Call<?> call, Request request, Decoder<V> decoder) {
    if (request.headers().contains(Request.WAIT_FOR_NEW_CONTENT)) {
      return fetchNewest(call, request, decoder);
    }
    Key<V> key = new Key<>(scope, request, decoder);
    Entry<V> entry = cache.get(key);
    long now = System.nanoTime();
    if (entry == null || !cache.isFresh(entry, now)) {
      return miss(call, key);
    }
    if (entry.claimRefresh(now)) {
      engine.threads.execute(() -> refresh(key));
    }
    return hit(call, entry);
  }

  synchronized void landed(Flight<?> flight) {
    flights.remove(flight.key, flight);
  }

  /** Goes to the API by itself, and leaves the result for the same query without the header. */
  private <V> CompletableFuture<V> fetchNewest(Call<?> call, Request request, Decoder<V> decoder) {
    engine.environment.checkLength(request);
    Key<V> key = new Key<>(scope, request.withoutHeader(Request.WAIT_FOR_NEW_CONTENT), decoder);
    Flight<V> flight = new Flight<>(this, key, Flight.Purpose.NEWEST);
    flight.takeOff();
    cache.counters().misses.increment();
    return new Waiter<>(call, flight, cache).start();
  }

  private <V> CompletableFuture<V> hit(Call<?> call, Entry<V> entry) {
    cache.counters().hits.increment();
    call.provenance.add(entry.headers(), entry.isOutdated(), true);
    return CompletableFuture.completedFuture(entry.value());
  }

  private <V> CompletableFuture<V> miss(Call<?> call, Key<V> key) {
    engine.environment.checkLength(key.request());
    Flight<V> flight;
    boolean leads;
    synchronized (this) {
      // A flight may have landed since the first look.
      Entry<V> entry = cache.get(key);
      long now = System.nanoTime();
      if (entry != null && cache.isFresh(entry, now)) {
        return hit(call, entry);
      }
      cache.counters().misses.increment();
      flight = inTheAir(key);
      if (entry != null && (entry.isPaused(now) || (flight != null && flight.isStruggling()))) {
        return CompletableFuture.completedFuture(Waiter.standIn(call, entry, cache));
      }
      leads = flight == null || !flight.board();
      if (flight == null || leads) {
        flight = new Flight<>(this, key, Flight.Purpose.LOAD);
        flights.put(key, flight);
      }
    }
    if (leads) {
      flight.takeOff();
    }
    return new Waiter<>(call, flight, cache).startWithStandIn();
  }

  private <V> void refresh(Key<V> key) {
    Flight<V> flight = new Flight<>(this, key, Flight.Purpose.REFRESH);
    synchronized (this) {
      if (flights.putIfAbsent(key, flight) != null) {
        return;
      }
    }
    cache.counters().refreshes.increment();
    flight.takeOff();
  }

  @SuppressWarnings("unchecked") // A flight is filed under its own key.
  private <V> @Nullable Flight<V> inTheAir(Key<V> key) {
    return (Flight<V>) flights.get(key);
  }
}
