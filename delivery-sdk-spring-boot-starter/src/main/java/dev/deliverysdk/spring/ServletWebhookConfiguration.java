package dev.deliverysdk.spring;

import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Puts the webhook receiver in a servlet application. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.SERVLET)
final class ServletWebhookConfiguration {
  @Bean
  @ConditionalOnBean(WebhookReceiver.class)
  @ConditionalOnMissingBean(name = "deliveryWebhookFilter")
  ServletWebhookFilter deliveryWebhookFilter(WebhookReceiver receiver) {
    return new ServletWebhookFilter(receiver);
  }
}
