package dev.deliverysdk.redis;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.deliverysdk.cache.store.SharedStore;
import io.lettuce.core.ClientOptions;
import io.lettuce.core.RedisConnectionException;
import io.lettuce.core.RedisURI;
import java.time.Duration;
import java.util.Collection;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/**
 * Shares raw responses and invalidations between the caches of many instances.
 *
 * <pre>{@code
 * RedisStore redis = RedisStore.builder("redis://cache.internal:6379").build();
 * DeliveryCache cache = DeliveryCache.builder().store(redis).build();
 * }</pre>
 *
 * <p>An invalidation reaches every connected instance within a second, and one that was cut off
 * catches up before it reads from Redis again. While Redis is down or slow, calls go to the API;
 * nothing here fails a call, or the start of an application.
 *
 * <p>It needs Redis 5 or later, alone or behind Sentinel, with scripts allowed. A store is
 * thread-safe, serves one cache and owns one connection. Close it when the application stops.
 */
public final class RedisStore implements SharedStore, AutoCloseable {
  private final Outbox outbox = new Outbox();
  private final Link link;
  private final long timeoutNanos;

  private RedisStore(Builder builder) {
    this.link = new Link(builder.uri, builder.options, builder.keyPrefix, builder.timeout, outbox);
    this.timeoutNanos = builder.timeout.toNanos();
  }

  /**
   * Starts a store for a URI such as {@code redis://host:6379/0}, {@code rediss://:password@host}
   * or {@code redis-sentinel://host:26379#primary}.
   *
   * @throws IllegalArgumentException if it is none
   */
  public static Builder builder(String uri) {
    try {
      return builder(RedisURI.create(uri.strip()));
    } catch (IllegalArgumentException e) {
      // Lettuce's exception is no cause, since its message may quote a password.
      throw new IllegalArgumentException(
          "The Redis URI must look like redis://host:6379, with any password percent-encoded.");
    }
  }

  /** Starts a store for a server as Lettuce describes it. */
  public static Builder builder(RedisURI uri) {
    return new Builder(requireNonNull(uri));
  }

  /** Whether Redis is answering, for a health check. */
  public boolean isConnected() {
    return link.session() != null;
  }

  /**
   * Connects, waiting up to 5 s for a server that neither answers nor refuses.
   *
   * @throws IllegalArgumentException if the store already serves a cache, or is closed
   */
  @Override
  public void open(Subscriber subscriber) {
    link.open(subscriber);
  }

  @Override
  public CompletableFuture<Slot> lookUp(String key) {
    return promptly(session -> outbox.delivered().thenCompose(done -> session.lookUp(key)));
  }

  @Override
  public CompletableFuture<?> invalidate(Collection<String> tags) {
    outbox.add(tags);
    return promptly(
        session -> {
          link.syncSoon();
          return outbox.delivered();
        });
  }

  @Override
  public boolean isUpToDate() {
    return link.isUpToDate();
  }

  /** Frees the connection and threads. The cache goes on as if Redis were down. */
  @Override
  public void close() {
    link.close();
  }

  private <T> CompletableFuture<T> promptly(Function<Session, CompletableFuture<T>> command) {
    Session session = link.session();
    return session == null
        ? CompletableFuture.failedFuture(new RedisConnectionException("Redis is out of reach"))
        : command.apply(session).copy().orTimeout(timeoutNanos, NANOSECONDS);
  }

  /**
   * Configures a store. Not thread-safe. A bad value throws {@link IllegalArgumentException} where
   * it is given.
   */
  public static final class Builder {
    private static final Duration MAX_TIMEOUT = Duration.ofMinutes(1);

    private final RedisURI uri;
    private String keyPrefix = "delivery-sdk";
    private Duration timeout = Duration.ofMillis(250);
    private ClientOptions options = ClientOptions.create();

    private Builder(RedisURI uri) {
      this.uri = uri;
    }

    /**
     * Sets what all keys start with. Instances with the same prefix share responses and
     * invalidations. The default is {@code delivery-sdk}.
     */
    public Builder keyPrefix(String prefix) {
      if (prefix.isBlank()) {
        throw new IllegalArgumentException("The key prefix is blank.");
      }
      this.keyPrefix = prefix.strip();
      return this;
    }

    /** Sets how long a miss or an invalidation waits for Redis. The default is 250 ms. */
    public Builder timeout(Duration timeout) {
      if (timeout.isNegative() || timeout.isZero() || timeout.compareTo(MAX_TIMEOUT) > 0) {
        throw new IllegalArgumentException(
            "timeout must be positive and at most a minute, but is " + timeout + ".");
      }
      this.timeout = timeout;
      return this;
    }

    /** Sets Lettuce's options, as for TLS. The store reconnects by itself, whatever they say. */
    public Builder clientOptions(ClientOptions options) {
      this.options = requireNonNull(options);
      return this;
    }

    /** Returns a new store. It connects when its cache is built. */
    public RedisStore build() {
      return new RedisStore(this);
    }
  }
}
