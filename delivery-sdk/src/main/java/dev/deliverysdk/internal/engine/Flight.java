package dev.deliverysdk.internal.engine;

import static java.util.Objects.requireNonNull;

import dev.deliverysdk.DeliveryApiException;
import dev.deliverysdk.DeliveryException;
import dev.deliverysdk.DeliveryListener;
import dev.deliverysdk.DeliveryTimeoutException;
import dev.deliverysdk.DeliveryTransportException;
import dev.deliverysdk.internal.cache.Entry;
import dev.deliverysdk.internal.cache.Fill;
import dev.deliverysdk.internal.cache.Key;
import dev.deliverysdk.internal.wire.Durations;
import dev.deliverysdk.internal.wire.Reply;
import dev.deliverysdk.internal.wire.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * One fetch for the cache, from the shared store or else the API. It is a call of its own, with its
 * own deadline and events, so it belongs to none of the callers who wait for it. It is cancelled
 * when the last of them cancels, unless the cache wants the result anyway.
 */
final class Flight<V> implements Operation<Flight.Landing<V>> {
  /** These say that the content is gone, or no longer ours to show. */
  private static final Set<Integer> REFUSALS = Set.of(401, 403, 404);

  final Key<V> key;
  final CompletableFuture<Landing<V>> landing = new CompletableFuture<>();

  /** Completes when an attempt shows that the API is down or throttling. */
  final CompletableFuture<@Nullable Void> trouble = new CompletableFuture<>();

  private final CacheStage stage;
  private final Engine engine;
  private final Purpose purpose;
  private final Fill<V> fill;
  private final Call<Landing<V>> call;
  private volatile @Nullable DeliveryException lastFailure;
  private @Nullable Reply reply;

  /** Those who want the result, starting with whoever made the flight. Guarded by its lock. */
  private int wanted = 1;

  enum Purpose {
    /** There is no fresh entry. */
    LOAD,
    /** The entry is about to expire, and nobody waits. */
    REFRESH,
    /** The query asked to wait for new content. */
    NEWEST
  }

  record Landing<V>(Entry<V> entry, boolean fromStore) {}

  Flight(CacheStage stage, Key<V> key, Purpose purpose) {
    this.stage = stage;
    this.engine = stage.engine;
    this.key = key;
    this.purpose = purpose;
    this.fill = new Fill<>(stage.cache, key);
    List<DeliveryListener> listeners = new ArrayList<>(engine.settings.listeners());
    listeners.add(0, new Lookout());
    this.call = new Call<>(engine, new CallEvents(listeners, purpose == Purpose.REFRESH));
  }

  static boolean isOutage(@Nullable Throwable failure) {
    return failure instanceof DeliveryTimeoutException
        || (failure instanceof DeliveryTransportException transport && transport.isTransient())
        || (failure instanceof DeliveryApiException api
            && (api.status() >= 500 || api.status() == 408 || api.status() == 429));
  }

  void takeOff() {
    var unused = call.start(this).whenComplete(this::land);
  }

  /** Refused if the flight was cancelled, or began before an invalidation. */
  synchronized boolean board() {
    if (wanted == 0 || !fill.isCurrent()) {
      return false;
    }
    wanted++;
    return true;
  }

  /** For a caller who cancels. One who has its answer, or has timed out, lets the flight go on. */
  void abandon() {
    synchronized (this) {
      if (--wanted > 0) {
        return;
      }
    }
    call.cancel();
  }

  /** The nanoseconds for which callers who have an expired entry still wait for this. */
  long patienceLeft() {
    return stage.cache.settings().patience().toNanos() - fill.nanosRunning();
  }

  boolean isStruggling() {
    return trouble.isDone() || patienceLeft() <= 0;
  }

  int attempts() {
    return call.events.attempts();
  }

  @Nullable DeliveryException lastFailure() {
    return lastFailure;
  }

  @Override
  public CompletableFuture<Landing<V>> run(Fetcher fetcher) {
    call.events.started(key.request());
    return fill.lookUp(call.mailbox).thenCompose(done -> fromStore().orElseGet(this::fromApi));
  }

  private Optional<CompletableFuture<Landing<V>>> fromStore() {
    if (purpose == Purpose.NEWEST) {
      return Optional.empty();
    }
    return fill.fromStore(
            purpose == Purpose.REFRESH,
            stored ->
                Replies.decode(
                    stored,
                    key.request(),
                    key.decoder(),
                    engine.settings.mapping(),
                    engine.environment))
        .map(entry -> CompletableFuture.completedFuture(new Landing<>(entry, true)));
  }

  private CompletableFuture<Landing<V>> fromApi() {
    boolean waitForNew = purpose == Purpose.NEWEST || fill.cdnMayBeOutdated();
    Request request = key.request();
    return call.<V>exchange(
            waitForNew ? request.withHeader(Request.WAIT_FOR_NEW_CONTENT) : request,
            (received, sent, mapping) -> {
              reply = received;
              return key.decoder().decode(received, sent, mapping);
            })
        .thenApply(value -> new Landing<>(fill.fromApi(value, requireNonNull(reply)), false));
  }

  private void land(@Nullable Landing<V> landed, @Nullable Throwable failure) {
    if (failure instanceof DeliveryApiException api) {
      Entry<V> old = stage.cache.get(key);
      if (REFUSALS.contains(api.status())) {
        fill.discard();
      } else if (old != null && isOutage(api)) {
        api.retryAfter().ifPresent(wait -> old.pauseFor(Durations.capped(wait).toNanos()));
      }
    }
    stage.landed(this);
    if (failure == null) {
      landing.complete(landed);
    } else {
      landing.completeExceptionally(failure);
    }
  }

  private final class Lookout implements DeliveryListener {
    @Override
    public void onAttempt(Attempt attempt) {
      lastFailure = attempt.failure().orElse(null);
      if (isOutage(lastFailure)) {
        trouble.complete(null);
      }
    }
  }
}
