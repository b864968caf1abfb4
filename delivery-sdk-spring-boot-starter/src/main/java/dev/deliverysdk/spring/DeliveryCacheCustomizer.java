package dev.deliverysdk.spring;

import dev.deliverysdk.cache.DeliveryCache;

/**
 * A bean that adjusts the cache, if there is one. Customizers run at start-up, in their
 * {@code @Order}, after the {@code delivery.cache.*} settings, and so override them.
 */
@FunctionalInterface
public interface DeliveryCacheCustomizer {
  /** Adjusts the builder. What it throws stops the start. */
  void customize(DeliveryCache.Builder builder);
}
