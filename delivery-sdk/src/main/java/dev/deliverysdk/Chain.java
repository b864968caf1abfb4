package dev.deliverysdk;

import dev.deliverysdk.internal.cache.CacheStage;
import dev.deliverysdk.internal.engine.BreakerStage;
import dev.deliverysdk.internal.engine.Calls;
import dev.deliverysdk.internal.engine.PacingStage;
import dev.deliverysdk.internal.engine.Replies;
import dev.deliverysdk.internal.engine.RetryStage;
import dev.deliverysdk.internal.engine.Stage;
import dev.deliverysdk.internal.engine.Threads;
import dev.deliverysdk.internal.http.HttpStage;
import dev.deliverysdk.internal.http.Transport;

/**
 * Builds the way that every request goes. Each {@link Stage} knows only the next.
 *
 * <pre>{@code
 * query -> cache -> retry -> pacing -> breaker -> HTTP -> the query's decoder
 * }</pre>
 */
final class Chain {
  private Chain() {}

  static Stage build(ClientSettings settings, Transport transport, Calls calls, Threads threads) {
    Stage http =
        new HttpStage(
            transport,
            settings.environment(),
            new Replies(settings.environment(), settings.mapping()));
    Stage breaker =
        settings.circuitBreaker() == null
            ? http
            : new BreakerStage(settings.circuitBreaker(), http);
    Stage pacing =
        new PacingStage(
            settings.rateLimit(), settings.transport().maxConnections(), threads, breaker);
    Stage retry = new RetryStage(settings.retries(), pacing);
    return settings.cache() == null
        ? retry
        : new CacheStage(
            settings.cache(),
            settings.environment(),
            settings.mapping(),
            settings.maxRetryAfter(),
            calls,
            threads,
            retry);
  }
}
