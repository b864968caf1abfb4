package dev.deliverysdk.internal.cache;

import static dev.deliverysdk.internal.engine.FailureKinds.isThrottle;
import static dev.deliverysdk.internal.engine.FailureKinds.retryAfter;
import static dev.deliverysdk.internal.engine.FailureKinds.stopReason;
import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.deliverysdk.DeliveryApiException;
import dev.deliverysdk.StopReason;
import dev.deliverysdk.cache.store.SharedStore;
import dev.deliverysdk.internal.engine.CallScope;
import dev.deliverysdk.internal.engine.Futures;
import dev.deliverysdk.internal.engine.LimitedLog;
import dev.deliverysdk.internal.engine.Replies;
import dev.deliverysdk.internal.engine.Stage;
import dev.deliverysdk.internal.mapping.Tagged;
import dev.deliverysdk.internal.wire.Durations;
import dev.deliverysdk.internal.wire.Request;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Gets a response from the shared store or the next stage, and writes the outcome to the cache. */
final class Loader {
  /** After a fetch has failed, its entry stands in for this long before it is fetched again. */
  private static final Duration PAUSE_AFTER_FAILURE = Duration.ofSeconds(5);

  private final ContentCache cache;
  private final Replies replies;
  private final Duration maxRetryAfter;
  private final Stage next;
  private final LimitedLog log = new LimitedLog("dev.deliverysdk.cache");

  enum Purpose {
    /** A caller found no fresh entry. */
    MISS,
    /** The entry is about to expire or has waited for the budget, and no caller waits. */
    REFRESH,
    /** The query asked to wait for new content. */
    NEWEST
  }

  /**
   * What to fetch, and why.
   *
   * @param olderIsUnderWay whether an earlier fetch of the key may still bring its reply
   */
  record Load<V>(Key<V> key, Purpose purpose, boolean olderIsUnderWay, CallScope call) {}

  record Loaded<V>(Entry<V> entry, boolean fromStore) {}

  Loader(ContentCache cache, Replies replies, Duration maxRetryAfter, Stage next) {
    this.cache = cache;
    this.replies = replies;
    this.maxRetryAfter = maxRetryAfter;
    this.next = next;
  }

  /** A copy stands in after any failure but a refusal, a cancellation or the client's closing. */
  static boolean allowsStandIn(Throwable failure) {
    return failure instanceof RuntimeException
        && !(failure instanceof CancellationException)
        && stopReason(failure) != StopReason.CLOSED
        && !isRefusal(failure);
  }

  /** How long the API wants no request, as far as we go along with it. */
  Optional<Duration> waitAskedBy(@Nullable Throwable failure) {
    return retryAfter(failure)
        .or(() -> Optional.of(Duration.ofSeconds(1)).filter(wait -> isThrottle(failure)))
        .map(wait -> Durations.min(wait, maxRetryAfter));
  }

  <V> CompletableFuture<Loaded<V>> load(Load<V> load, Moment asked) {
    load.call().events().started(load.key().request());
    return StoreSlot.lookUp(cache, load.key(), load.call())
        .thenCompose(
            slot ->
                fromStore(load, asked, slot)
                    .map(CompletableFuture::completedFuture)
                    .orElseGet(() -> fromApi(load, asked, slot)));
  }

  private <V> Optional<Loaded<V>> fromStore(Load<V> load, Moment asked, StoreSlot slot) {
    Key<V> key = load.key();
    SharedStore.Value stored = slot.value().orElse(null);
    if (stored == null
        || load.purpose() == Purpose.NEWEST
        || (load.purpose() == Purpose.REFRESH
            && Entry.isDueForRefresh(stored.lifetime(), cache.lifetime(key)))) {
      return Optional.empty();
    }
    return slot.read(
            stored,
            reply ->
                replies.decode(reply, key.request(), Tagged.decoder(key.decoder()), load.call()))
        .map(tagged -> new Loaded<>(keep(key, tagged, asked, slot, stored.lifetime()), true));
  }

  private <V> CompletableFuture<Loaded<V>> fromApi(Load<V> load, Moment asked, StoreSlot slot) {
    Key<V> key = load.key();
    Request request =
        cdnMayBeOutdated(load, asked)
            ? key.request().withHeader(Request.WAIT_FOR_NEW_CONTENT)
            : key.request();
    return Futures.then(
        next.fetch(request, Tagged.decoder(key.decoder()), load.call()),
        (fetched, failure) -> {
          if (fetched == null) {
            failed(load, asked, slot, requireNonNull(failure));
            return failedFuture(failure);
          }
          Duration lifetime = cache.lifetime(key, fetched.value().dependencies().tags());
          Entry<V> entry = keep(key, fetched.value(), asked, slot, lifetime);
          if (entry.foundNothing()) {
            slot.empty();
          } else if (!fetched.stale()) {
            slot.fill(fetched.value(), lifetime);
          }
          return completedFuture(new Loaded<>(entry, false));
        });
  }

  /**
   * Each node of the CDN keeps its outdated copy until somebody asks, however long ago the change
   * was. A store may know of changes that this instance doesn't.
   */
  private boolean cdnMayBeOutdated(Load<?> load, Moment asked) {
    Entry<?> old = cache.get(load.key());
    return load.purpose() == Purpose.NEWEST
        || asked.epoch() > 0
        || cache.settings().store() != null
        || (old != null && old.isInDoubt());
  }

  private <V> Entry<V> keep(
      Key<V> key, Tagged<V> tagged, Moment asked, StoreSlot slot, Duration left) {
    Duration lifetime = cache.lifetime(key, tagged.dependencies().tags());
    Entry<V> entry =
        Entry.of(
            key.request(),
            tagged,
            slot.tag(),
            asked,
            cache.now(),
            Durations.min(left, lifetime),
            lifetime);
    cache.put(key, entry);
    return entry;
  }

  private <V> void failed(Load<V> load, Moment asked, StoreSlot slot, Throwable failure) {
    Key<V> key = load.key();
    Entry<V> old = cache.get(key);
    if (old != null && old.isNewerThan(asked)) {
      return;
    }
    if (failure instanceof DeliveryApiException refusal && isRefusal(refusal)) {
      // Bots ask for endless missing pages, so a withdrawal is noted only where it has a use.
      if (load.olderIsUnderWay()
          || slot.value().isPresent()
          || (old != null && !old.isMissing() && !old.isWithdrawn())) {
        var unused = cache.invalidate(Invalidation.withdrawing(Set.of(slot.tag())));
        slot.empty();
      }
      if (refusal.status() == 404) {
        cache.put(
            key, Entry.missing(key.request(), refusal, asked, cache.now(), cache.lifetime(key)));
      }
    } else if (old != null && cache.mayStandIn(old) && allowsStandIn(failure)) {
      old.pauseUntil(cache.now() + waitAskedBy(failure).orElse(PAUSE_AFTER_FAILURE).toNanos());
      log.warn(key.request() + " failed, so its last good copy stands in: " + failure.getMessage());
    }
  }

  /** Whether the API itself, and not a gateway, says that content is gone or not ours to show. */
  private static boolean isRefusal(Throwable failure) {
    return failure instanceof DeliveryApiException api
        && (api.status() == 404
            ? api.errorCode().isPresent()
            : api.isFromApi() && (api.status() == 401 || api.status() == 403));
  }
}
