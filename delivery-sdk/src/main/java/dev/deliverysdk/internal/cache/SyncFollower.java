package dev.deliverysdk.internal.cache;

import static dev.deliverysdk.internal.engine.FailureKinds.retryAfter;
import static dev.deliverysdk.internal.engine.FailureKinds.stopReason;
import static java.util.Objects.requireNonNull;

import dev.deliverysdk.DeliveryApiException;
import dev.deliverysdk.StopReason;
import dev.deliverysdk.internal.engine.Futures;
import dev.deliverysdk.internal.engine.Threads;
import dev.deliverysdk.query.Query;
import dev.deliverysdk.query.SyncPage;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Polls the Sync API, one call at a time, and invalidates what changed, until the client closes.
 */
public final class SyncFollower {
  private static final Logger LOG = LoggerFactory.getLogger("dev.deliverysdk.cache");

  /** The API documents 400 for a malformed token, and nothing for one that has expired. */
  private static final Set<Integer> TOKEN_REFUSALS = Set.of(400, 404, 410);

  private final Function<Query<SyncPage>, CompletableFuture<SyncPage>> client;
  private final ContentCache cache;
  private final Duration interval;
  private final Threads threads;

  private @Nullable String token;
  private boolean failing;

  public SyncFollower(
      Function<Query<SyncPage>, CompletableFuture<SyncPage>> client,
      ContentCache cache,
      Duration interval,
      Threads threads) {
    this.client = client;
    this.cache = cache;
    this.interval = interval;
    this.threads = threads;
  }

  public void start() {
    threads.execute(this::poll);
  }

  private void poll() {
    String since = token;
    var unused =
        Futures.catching(() -> client.apply(since == null ? Query.syncInit() : Query.sync(since)))
            .thenApply(this::apply)
            .exceptionally(failure -> failed(requireNonNull(Futures.unwrap(failure))))
            .thenCompose(pause -> threads.alarm(pause.toNanos()))
            .thenRun(this::start);
  }

  /** Returns the pause before the next poll. */
  private Duration apply(SyncPage page) {
    // Nothing tells what changed before a first token was taken.
    var unused =
        cache.invalidate(
            token == null ? Invalidation.OUTDATE_ALL : Invalidation.of(page.changes()));
    token = page.token();
    if (failing) {
      failing = false;
      LOG.info("The cache follows the Sync API again");
    }
    return page.isCaughtUp() ? interval : Duration.ZERO;
  }

  private Duration failed(Throwable failure) {
    if (token != null
        && failure instanceof DeliveryApiException api
        && TOKEN_REFUSALS.contains(api.status())) {
      LOG.warn("The Sync API refused its token, so the cache starts anew: {}", api.getMessage());
      token = null;
      return Duration.ZERO;
    }
    if (!failing && stopReason(failure) != StopReason.CLOSED) {
      failing = true;
      LOG.warn("The cache cannot follow the Sync API, and keeps trying: {}", failure.getMessage());
    }
    return retryAfter(failure).filter(asked -> asked.compareTo(interval) > 0).orElse(interval);
  }
}
