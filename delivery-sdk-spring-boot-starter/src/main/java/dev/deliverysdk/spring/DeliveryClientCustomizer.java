package dev.deliverysdk.spring;

import dev.deliverysdk.DeliveryClientBuilder;

/**
 * A bean that adjusts the published and the preview client. Customizers run at start-up, in their
 * {@code @Order}, after the {@code delivery.*} settings, and so override them. A client takes only
 * one kind of key, so set no key here if there are both clients.
 */
@FunctionalInterface
public interface DeliveryClientCustomizer {
  /** Adjusts one client's builder. What it throws stops the start. */
  void customize(DeliveryClientBuilder builder);
}
