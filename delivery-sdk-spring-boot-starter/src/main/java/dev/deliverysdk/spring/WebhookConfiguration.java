package dev.deliverysdk.spring;

import dev.deliverysdk.cache.DeliveryCache;
import dev.deliverysdk.webhook.WebhookVerifier;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Conditional;
import org.springframework.context.annotation.Configuration;

/** The webhook endpoint, which exists once there is a verifier. */
@Configuration(proxyBeanMethods = false)
final class WebhookConfiguration {
  @Bean
  @Conditional(Conditions.WebhookSecret.class)
  @ConditionalOnMissingBean
  @Nullable WebhookVerifier deliveryWebhookVerifier(DeliveryProperties settings) {
    List<String> secrets = settings.webhook().allSecrets();
    return secrets.isEmpty() ? null : WebhookVerifier.of(secrets);
  }

  @Bean
  @ConditionalOnBean(WebhookVerifier.class)
  WebhookReceiver deliveryWebhookReceiver(
      DeliveryProperties settings,
      ObjectProvider<WebhookVerifier> verifiers,
      ObjectProvider<DeliveryCache> caches,
      ApplicationContext context) {
    return new WebhookReceiver(
        settings.webhook(), verifiers.getIfAvailable(), caches.stream().toList(), context);
  }
}
