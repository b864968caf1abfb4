package dev.deliverysdk.internal.cache;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.deliverysdk.DeliveryApiException;
import dev.deliverysdk.DeliveryException;
import dev.deliverysdk.StopReason;
import dev.deliverysdk.internal.engine.CallScope;
import dev.deliverysdk.internal.engine.Futures;
import dev.deliverysdk.internal.engine.LimitedLog;
import dev.deliverysdk.internal.engine.Replies;
import dev.deliverysdk.internal.engine.Stage;
import dev.deliverysdk.internal.engine.Trouble;
import dev.deliverysdk.internal.mapping.Tagged;
import dev.deliverysdk.internal.wire.Request;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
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

  record Loaded<V>(Entry<V> entry, boolean fromStore) {}

  Loader(ContentCache cache, Replies replies, Duration maxRetryAfter, Stage next) {
    this.cache = cache;
    this.replies = replies;
    this.maxRetryAfter = maxRetryAfter;
    this.next = next;
  }

  /** Whether the API itself, and not a gateway, says that content is gone or not ours to show. */
  static boolean isRefusal(@Nullable Throwable failure) {
    return failure instanceof DeliveryApiException api
        && api.isFromApi()
        && Set.of(401, 403, 404).contains(api.status());
  }

  /**
   * Notes the moment, which is how old the result will count as, and returns the work to do.
   *
   * @param overtakes whether an older fetch for the key is still under way
   */
  <V> Supplier<CompletableFuture<Loaded<V>>> prepare(
      Key<V> key, Purpose purpose, boolean overtakes, CallScope call) {
    return new Load<>(key, purpose, overtakes, call)::run;
  }

  private final class Load<V> {
    private final Key<V> key;
    private final Purpose purpose;
    private final boolean overtakes;
    private final CallScope call;
    private final Moment asked = cache.moment();

    Load(Key<V> key, Purpose purpose, boolean overtakes, CallScope call) {
      this.key = key;
      this.purpose = purpose;
      this.overtakes = overtakes;
      this.call = call;
    }

    CompletableFuture<Loaded<V>> run() {
      call.events().started(key.request());
      return StoreSlot.lookUp(cache, key, call)
          .thenCompose(
              slot ->
                  fromStore(slot)
                      .map(CompletableFuture::completedFuture)
                      .orElseGet(() -> fromApi(slot)));
    }

    private Optional<Loaded<V>> fromStore(StoreSlot slot) {
      Duration lifetime = cache.lifetime(key);
      return slot.value()
          .filter(stored -> purpose != Purpose.NEWEST)
          .filter(
              stored ->
                  purpose != Purpose.REFRESH || !Entry.isDueForRefresh(stored.lifetime(), lifetime))
          .flatMap(
              stored ->
                  slot.read(
                          stored,
                          reply ->
                              replies.decode(
                                  reply, key.request(), Tagged.decoder(key.decoder()), call))
                      .map(tagged -> new Loaded<>(keep(tagged, slot, stored.lifetime()), true)));
    }

    private CompletableFuture<Loaded<V>> fromApi(StoreSlot slot) {
      // The CDN keeps an outdated copy until somebody asks, however long ago the change was. Only
      // an
      // entry that has outlived all known changes rules that out, and a store may know of more.
      Entry<V> old = cache.get(key);
      boolean cdnMayBeOutdated =
          cache.settings().store() != null
              || (old == null ? asked.epoch() > 0 : !cache.hasMerelyExpired(old));
      Request request =
          purpose == Purpose.NEWEST || cdnMayBeOutdated
              ? key.request().withHeader(Request.WAIT_FOR_NEW_CONTENT)
              : key.request();
      return Futures.then(
          next.fetch(request, Tagged.decoder(key.decoder()), call),
          (fetched, failure) -> {
            if (fetched == null) {
              failed(requireNonNull(failure), slot);
              return failedFuture(failure);
            }
            Duration lifetime = cache.lifetime(key, fetched.value().dependencies().tags());
            Entry<V> entry = keep(fetched.value(), slot, lifetime);
            if (!fetched.stale() && !entry.foundNothing()) {
              slot.fill(fetched.value(), lifetime);
            }
            return completedFuture(new Loaded<>(entry, false));
          });
    }

    private Entry<V> keep(Tagged<V> tagged, StoreSlot slot, Duration lifetimeLeft) {
      Entry<V> entry =
          Entry.of(
              key.request(),
              tagged,
              slot.tag(),
              asked,
              cache.now(),
              lifetimeLeft,
              cache.lifetime(key, tagged.dependencies().tags()));
      cache.put(key, entry);
      return entry;
    }

    private void failed(Throwable failure, StoreSlot slot) {
      Entry<V> old = cache.get(key);
      if (old != null && old.isNewerThan(asked)) {
        return;
      }

      if (failure instanceof DeliveryApiException refusal && isRefusal(refusal)) {
        // Bots ask for endless missing pages, so a withdrawal is noted only where it has a use.
        if (overtakes || slot.value().isPresent() || (old != null && !old.isMissing())) {
          var unused = cache.invalidate(Invalidation.withdrawing(Set.of(slot.tag())));
          slot.empty();
        }
        if (refusal.status() == 404) {
          cache.put(
              key, Entry.missing(key.request(), refusal, asked, cache.now(), cache.lifetime(key)));
        }
      } else if (old != null
          && cache.mayStandIn(old)
          && failure instanceof DeliveryException
          && Futures.stopReason(failure) != StopReason.CLOSED) {
        long wait =
            Math.min(
                Trouble.retryAfter(failure).orElse(PAUSE_AFTER_FAILURE).toNanos(),
                maxRetryAfter.toNanos());
        old.pauseUntil(cache.now() + wait);
        log.warn(
            key.request() + " failed, so its last good copy stands in: " + failure.getMessage());
      }
    }
  }
}
