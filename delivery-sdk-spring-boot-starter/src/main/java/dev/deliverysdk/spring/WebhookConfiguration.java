package dev.deliverysdk.spring;

import static java.util.Objects.requireNonNull;

import dev.deliverysdk.cache.DeliveryCache;
import dev.deliverysdk.webhook.WebhookVerifier;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Conditional;
import org.springframework.context.annotation.Configuration;

/** The webhook endpoint, which exists once there is a verifier. */
@Configuration(proxyBeanMethods = false)
final class WebhookConfiguration {
  @Bean
  @Conditional(Conditions.WebhookSecret.class)
  @ConditionalOnMissingBean
  WebhookVerifier deliveryWebhookVerifier(DeliveryProperties settings) {
    return WebhookVerifier.of(requireNonNull(settings.webhook().secret()));
  }

  @Bean
  @ConditionalOnBean(WebhookVerifier.class)
  WebhookReceiver deliveryWebhookReceiver(
      DeliveryProperties settings,
      WebhookVerifier verifier,
      ObjectProvider<DeliveryCache> caches,
      ApplicationEventPublisher events) {
    return new WebhookReceiver(settings.webhook(), verifier, caches.stream().toList(), events);
  }
}
