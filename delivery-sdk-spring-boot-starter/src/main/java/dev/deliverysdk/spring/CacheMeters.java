package dev.deliverysdk.spring;

import dev.deliverysdk.cache.CacheStats;
import dev.deliverysdk.cache.DeliveryCache;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.Map;
import java.util.function.ToLongFunction;

/** Publishes a cache's {@link CacheStats}. */
final class CacheMeters implements MeterBinder {
  private static final String PREFIX = "delivery.cache.";
  private static final Map<String, ToLongFunction<CacheStats>> COUNTS =
      Map.of(
          "hits",
          CacheStats::hits,
          "misses",
          CacheStats::misses,
          "stale.hits",
          CacheStats::staleHits,
          "store.hits",
          CacheStats::storeHits,
          "store.failures",
          CacheStats::storeFailures,
          "refreshes",
          CacheStats::refreshes,
          "evictions",
          CacheStats::evictions,
          "invalidations",
          CacheStats::invalidations);

  private final DeliveryCache cache;

  CacheMeters(DeliveryCache cache) {
    this.cache = cache;
  }

  @Override
  public void bindTo(MeterRegistry registry) {
    COUNTS.forEach(
        (name, count) ->
            FunctionCounter.builder(
                    PREFIX + name, cache, it -> (double) count.applyAsLong(it.stats()))
                .register(registry));
    Gauge.builder(PREFIX + "entries", () -> cache.stats().entries()).register(registry);
    Gauge.builder(PREFIX + "size", () -> cache.stats().bytes())
        .baseUnit("bytes")
        .register(registry);
  }
}
