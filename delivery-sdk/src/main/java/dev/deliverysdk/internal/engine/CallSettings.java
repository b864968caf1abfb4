package dev.deliverysdk.internal.engine;

import dev.deliverysdk.DeliveryListener;
import dev.deliverysdk.internal.cache.ContentCache;
import dev.deliverysdk.internal.mapping.Mapping;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What every call of a client goes by.
 *
 * @param retries gives the policy for one request
 */
public record CallSettings(
    Duration timeout,
    Supplier<Retries> retries,
    RateLimit.@Nullable Settings rateLimit,
    Breaker breaker,
    Mapping mapping,
    List<DeliveryListener> listeners,
    @Nullable Caching caching) {

  /**
   * A client's cache.
   *
   * @param mappingRules a value that is equal for clients that map content alike
   */
  public record Caching(ContentCache cache, Object mappingRules) {}
}
