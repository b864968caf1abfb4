package dev.deliverysdk.spring;

import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Puts the webhook receiver in a WebFlux application. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.REACTIVE)
final class ReactiveWebhookConfiguration {
  @Bean
  @ConditionalOnBean(WebhookReceiver.class)
  @ConditionalOnMissingBean(name = "deliveryWebhookFilter")
  ReactiveWebhookFilter deliveryWebhookFilter(WebhookReceiver receiver) {
    return new ReactiveWebhookFilter(receiver);
  }
}
