package dev.deliverysdk.spring;

import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.DeliveryClientBuilder;
import dev.deliverysdk.retry.DeliveryRetryPolicy;
import dev.deliverysdk.rx.RxDeliveryClient;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Conditional;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Fallback;
import org.springframework.context.annotation.Import;
import org.springframework.context.annotation.Lazy;
import org.springframework.context.annotation.Primary;
import org.springframework.context.annotation.Scope;
import org.springframework.core.env.Environment;

/**
 * Makes a primary {@link DeliveryClient} from the {@code delivery.*} properties and, where they ask
 * for it, a preview client, a cache and a webhook endpoint. Each bean gives way to one of the
 * application's. A wrong setting stops the start, with a message that quotes no key.
 */
@AutoConfiguration
@Import({
  CacheConfiguration.class,
  WebhookConfiguration.class,
  ServletConfiguration.class,
  ReactiveConfiguration.class,
  RichTextConfiguration.class,
  MetricsConfiguration.class,
  ActuatorConfiguration.class
})
public final class DeliveryAutoConfiguration {
  /** The name of the preview client's bean, for a {@code Qualifier}. */
  public static final String PREVIEW_CLIENT = "previewDeliveryClient";

  DeliveryAutoConfiguration() {}

  @Bean
  DeliveryProperties deliveryProperties(Environment environment) {
    SettingNames.check(environment);
    return SettingsReader.read(environment);
  }

  @Bean
  @ConditionalOnMissingBean
  DeliveryRetryPolicy deliveryRetryPolicy(DeliveryProperties settings) {
    return RetrySettings.policy(settings.retry());
  }

  @Bean
  ClientFactory deliveryClientFactory(DeliveryProperties settings, ApplicationContext context) {
    return new ClientFactory(settings, context);
  }

  /** For further clients, such as one of another environment. */
  @Bean
  @Scope(BeanDefinition.SCOPE_PROTOTYPE)
  @ConditionalOnMissingBean
  DeliveryClientBuilder deliveryClientBuilder(ClientFactory factory) {
    return factory.published();
  }

  // Never lazy, so that a wrong setting fails the start and not the first visitor.
  @Bean
  @Primary
  @Lazy(false)
  @Conditional(Conditions.NoPublishedClient.class)
  DeliveryClient deliveryClient(ClientFactory factory, DeliveryClientBuilder builder) {
    return factory.build(builder);
  }

  @Bean(PREVIEW_CLIENT)
  @Fallback
  @Lazy(false)
  @Conditional(Conditions.PreviewKey.class)
  @ConditionalOnMissingBean(name = PREVIEW_CLIENT)
  @Nullable DeliveryClient previewDeliveryClient(ClientFactory factory) {
    return factory.hasPreviewKey() ? factory.build(factory.preview()) : null;
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(RxDeliveryClient.class)
  static class RxConfiguration {
    // An application with several clients and no primary one must still start.
    @Bean
    @Lazy
    @ConditionalOnMissingBean
    RxDeliveryClient rxDeliveryClient(DeliveryClient client) {
      return RxDeliveryClient.from(client);
    }
  }
}
