package dev.deliverysdk.spring;

import dev.deliverysdk.DeliveryListener;
import dev.deliverysdk.cache.DeliveryCache;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Meters, for an application that has a registry for them. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnClass(MeterRegistry.class)
final class MetricsConfiguration {
  @Bean
  ClientFactory.Instrument deliveryAttemptMeters(ObjectProvider<MeterRegistry> registries) {
    return client -> {
      MeterRegistry registry = registries.getIfUnique();
      return registry == null ? new DeliveryListener() {} : new AttemptMeters(registry, client);
    };
  }

  @Bean
  MeterBinder deliveryCacheMeters(ObjectProvider<DeliveryCache> caches) {
    return registry -> caches.ifUnique(cache -> new CacheMeters(cache).bindTo(registry));
  }
}
