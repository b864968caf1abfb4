package dev.deliverysdk.internal.engine;

import dev.deliverysdk.DeliveryApiException;
import dev.deliverysdk.internal.cache.ContentCache;
import dev.deliverysdk.query.Query;
import dev.deliverysdk.query.SyncPage;
import java.time.Duration;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Polls the Sync API, one call at a time, and invalidates what changed, until the client closes.
 */
final class SyncFollower {
  private static final Logger LOG = LoggerFactory.getLogger("dev.deliverysdk.cache");

  /** The API documents 400 for a malformed token, and nothing for one that has expired. */
  private static final Set<Integer> TOKEN_REFUSALS = Set.of(400, 404, 410);

  private final Engine engine;
  private final ContentCache cache;
  private final Duration interval;
  private @Nullable String token;
  private long caughtUpAt = System.nanoTime();
  private boolean failing;

  SyncFollower(Engine engine, ContentCache cache, Duration interval) {
    this.engine = engine;
    this.cache = cache;
    this.interval = interval;
  }

  void start() {
    engine.threads.execute(this::poll);
  }

  private void poll() {
    if (engine.isClosed()) {
      return;
    }
    Duration pause = interval;
    try {
      pause = token == null ? takeToken() : readChanges(token);
      if (failing) {
        failing = false;
        LOG.info("The cache follows the Sync API again");
      }
    } catch (RuntimeException e) {
      pause = failed(e);
    } finally {
      var unused = engine.threads.after(pause.toNanos(), this::start);
    }
  }

  /** Nothing tells what changed before the token was taken. */
  private Duration takeToken() {
    String first = fetch(Query.syncInit()).token();
    cache.invalidateAll();
    token = first;
    return interval;
  }

  private Duration readChanges(String since) {
    long askedAt = System.nanoTime();
    SyncPage page = fetch(Query.sync(since));
    cache.invalidateSynced(engine.environment.id(), page.changes(), caughtUpAt);
    token = page.token();
    if (!page.isCaughtUp()) {
      return Duration.ZERO;
    }
    caughtUpAt = askedAt;
    return interval;
  }

  private Duration failed(RuntimeException failure) {
    DeliveryApiException api = failure instanceof DeliveryApiException refusal ? refusal : null;
    if (token != null && api != null && TOKEN_REFUSALS.contains(api.status())) {
      LOG.warn("The Sync API refused its token, so the cache starts anew: {}", api.getMessage());
      token = null;
      return Duration.ZERO;
    }
    if (!failing && !engine.isClosed()) {
      failing = true;
      LOG.warn("The cache cannot follow the Sync API, and keeps trying: {}", failure.getMessage());
    }
    Duration asked = api == null ? interval : api.retryAfter().orElse(interval);
    return asked.compareTo(interval) > 0 ? asked : interval;
  }

  private SyncPage fetch(Query<SyncPage> query) {
    return (SyncPage)
        new Call<Object>(engine, new CallEvents(engine.settings.listeners(), true))
            .await(fetcher -> Operation.OF_QUERY.of(query).run(fetcher).thenApply(page -> page));
  }
}
