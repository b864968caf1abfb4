package dev.deliverysdk.internal.cache;

import dev.deliverysdk.internal.engine.CallScope;
import dev.deliverysdk.internal.engine.Calls;
import dev.deliverysdk.internal.engine.Fetched;
import dev.deliverysdk.internal.engine.Replies;
import dev.deliverysdk.internal.engine.Stage;
import dev.deliverysdk.internal.engine.Threads;
import dev.deliverysdk.internal.mapping.Decoder;
import dev.deliverysdk.internal.mapping.Mapping;
import dev.deliverysdk.internal.wire.Environment;
import dev.deliverysdk.internal.wire.Request;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/**
 * Answers from the cache where it can, and otherwise has callers share one fetch.
 *
 * <p>An entry is in one of three states. While it is <b>fresh</b>, it is served at once. When its
 * lifetime ends, or a change may have touched it, it is <b>outdated</b>: it is fetched again, but
 * it may stand in, marked stale, if that fetch fails, is slow or must wait for the {@link
 * RefetchBudget}. It is <b>withdrawn</b>, and never served again, when an item that it holds is
 * unpublished, or the API refuses its request.
 *
 * <p>Take a cached listing of articles. An editor publishes one, and the webhook outdates the
 * listing. The next reader starts a {@link SharedFetch}, and readers who come meanwhile wait for
 * the same one. If it succeeds, all get the new listing, which is now the fresh entry. If it meets
 * a 503, they get the old listing at once while the retries go on alone. Had the editor unpublished
 * the article instead, there would be no old listing, and they would wait for the retries.
 */
public final class CacheStage implements Stage {
  private final ContentCache cache;
  private final Key.Scope scope;
  private final SharedFetches fetches;
  private final Stage next;

  /**
   * Puts a cache in front of the next stage.
   *
   * @param maxRetryAfter the longest that a reply can keep the cache from asking again
   */
  public CacheStage(
      ContentCache cache,
      Environment environment,
      Mapping mapping,
      Duration maxRetryAfter,
      Calls calls,
      Threads threads,
      Stage next) {
    this.cache = cache;
    this.scope = new Key.Scope(environment, mapping);
    this.next = next;
    Loader loader = new Loader(cache, new Replies(environment, mapping), maxRetryAfter, next);
    this.fetches = new SharedFetches(cache, loader, calls, threads);
  }

  @Override
  public <V> CompletableFuture<Fetched<V>> fetch(
      Request request, Decoder<V> decoder, CallScope call) {
    if (!request.isCacheable()) {
      return next.fetch(request, decoder, call);
    }
    boolean wantsNewest = request.headers().contains(Request.WAIT_FOR_NEW_CONTENT);
    Key<V> key =
        new Key<>(
            scope,
            wantsNewest ? request.withoutHeader(Request.WAIT_FOR_NEW_CONTENT) : request,
            decoder);
    Entry<V> entry = wantsNewest ? null : cache.get(key);
    if (entry != null && cache.isFresh(entry)) {
      cache.counters().hits.increment();
      if (entry.claimRefresh(cache.now())) {
        fetches.refreshSoon(key);
      }
      return entry.serve(0, false, true);
    }
    cache.counters().misses.increment();
    CacheMiss<V> miss = new CacheMiss<>(cache, fetches, key, call);
    return wantsNewest ? miss.fetchNewest() : miss.resolve();
  }
}
