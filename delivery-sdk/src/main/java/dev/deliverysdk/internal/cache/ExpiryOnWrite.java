package dev.deliverysdk.internal.cache;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.github.benmanes.caffeine.cache.Expiry;
import java.time.Duration;
import java.util.function.BiFunction;

/** Does what {@code Expiry.writing} does, which the Caffeine of Spring Boot 3.4 lacks. */
record ExpiryOnWrite<K, V>(BiFunction<K, V, Duration> lifetime) implements Expiry<K, V> {
  @Override
  public long expireAfterCreate(K key, V value, long now) {
    return NANOSECONDS.convert(lifetime.apply(key, value));
  }

  @Override
  public long expireAfterUpdate(K key, V value, long now, long left) {
    return expireAfterCreate(key, value, now);
  }

  @Override
  public long expireAfterRead(K key, V value, long now, long left) {
    return left;
  }
}
