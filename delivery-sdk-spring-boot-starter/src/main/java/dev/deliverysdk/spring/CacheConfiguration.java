package dev.deliverysdk.spring;

import static dev.deliverysdk.spring.SettingException.apply;
import static java.util.Objects.requireNonNull;

import dev.deliverysdk.cache.DeliveryCache;
import dev.deliverysdk.cache.store.SharedStore;
import dev.deliverysdk.redis.RedisStore;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Conditional;
import org.springframework.context.annotation.Configuration;

/** The cache, and its store in Redis. */
@Configuration(proxyBeanMethods = false)
final class CacheConfiguration {
  @Bean
  @Conditional(Conditions.CacheWanted.class)
  @ConditionalOnMissingBean
  @Nullable DeliveryCache deliveryCache(
      DeliveryProperties properties,
      ObjectProvider<SharedStore> stores,
      ObjectProvider<DeliveryCacheCustomizer> customizers) {
    DeliveryProperties.Cache settings = properties.cache();
    if (!settings.wanted()) {
      return null;
    }
    DeliveryCache.Builder cache = DeliveryCache.builder();
    apply("cache.expire-after", settings.expireAfter(), cache::expireAfter);
    apply("cache.serve-stale-for", settings.serveStaleFor(), cache::serveStaleFor);
    apply("cache.patience", settings.patience(), cache::patience);
    apply("cache.max-size", settings.maxSize(), size -> cache.maxBytes(size.toBytes()));
    apply("cache.sync-interval", settings.syncInterval(), cache::followSync);
    SharedStore store = stores.getIfAvailable();
    if (store != null) {
      cache.store(store);
    } else if (settings.redis().url() != null) {
      throw SettingException.of(
          "cache.redis.url", "Add the dependency dev.deliverysdk:delivery-sdk-redis.");
    }
    customizers.orderedStream().forEach(customizer -> customizer.customize(cache));
    return cache.build();
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(RedisStore.class)
  static class RedisConfiguration {
    @Bean
    @Conditional(Conditions.RedisWanted.class)
    @ConditionalOnMissingBean(SharedStore.class)
    @Nullable RedisStore deliveryRedisStore(DeliveryProperties properties) {
      if (!properties.cache().isShared()) {
        return null;
      }
      DeliveryProperties.Cache.Redis settings = properties.cache().redis();
      RedisStore.Builder store =
          SettingException.check(
              "cache.redis.url", () -> RedisStore.builder(requireNonNull(settings.url())));
      apply("cache.redis.key-prefix", settings.keyPrefix(), store::keyPrefix);
      apply("cache.redis.timeout", settings.timeout(), store::timeout);
      return store.build();
    }
  }
}
