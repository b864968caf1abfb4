package dev.deliverysdk.spring;

import dev.deliverysdk.retry.DeliveryRetryPolicy;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.unit.DataSize;

/**
 * The {@code delivery.*} settings. One that is absent or blank is null, which leaves the SDK's own
 * default in place.
 *
 * @param environmentId ID of the Kontent.ai environment, a GUID. Required.
 * @param secureApiKey Key for published content, if the environment has secure access.
 * @param previewApiKey Key for unpublished content. Adds the bean previewDeliveryClient.
 * @param baseUrl Server to use in place of the Delivery API. The environment ID is appended.
 * @param previewBaseUrl Server for the preview client, if not the same as base-url.
 * @param assetDomain Custom domain that serves assets, such as https://assets.example.com.
 * @param language Codename of the language for queries that name none. Default: the environment's.
 * @param renditionPreset Codename of the preset whose crops asset URLs carry. Default: none.
 * @param headers Headers to send with every request.
 * @param timeout Deadline for a whole call, with all its attempts and waits. Default: 30s.
 * @param attemptTimeout How long one attempt may take. Default: 10s.
 * @param maxConnections How many requests a client can have on the wire at once. Default: 200.
 * @param maxWaitingThreads How many request threads of a servlet server may wait for an API that is
 *     in trouble, or "unlimited". Default: a quarter of them, or unlimited with virtual threads.
 * @param connectionLifetime How long a connection is reused. Default: 2m.
 * @param maxResponseSize Largest body to accept. Default: 256MB, or a quarter of the heap if less.
 * @param proxy HTTP proxy, such as http://proxy.example.com:3128. Default: the JVM's settings.
 * @param sslBundle Name of the SSL bundle that says whom to trust. Default: the JVM's settings.
 * @param modelPackages Packages to search for models with Codename. Default: the application's.
 * @param strictModels Whether content that has drifted from a model is an error. Default: false.
 */
@ConfigurationProperties(DeliveryProperties.PREFIX)
record DeliveryProperties(
    @Nullable String environmentId,
    @Nullable String secureApiKey,
    @Nullable String previewApiKey,
    @Nullable URI baseUrl,
    @Nullable URI previewBaseUrl,
    @Nullable URI assetDomain,
    @Nullable String language,
    @Nullable String renditionPreset,
    @DefaultValue Map<String, String> headers,
    @Nullable Duration timeout,
    @Nullable Duration attemptTimeout,
    @Nullable Integer maxConnections,
    @Nullable String maxWaitingThreads,
    @Nullable Duration connectionLifetime,
    @Nullable DataSize maxResponseSize,
    @Nullable URI proxy,
    @Nullable String sslBundle,
    @DefaultValue List<String> modelPackages,
    @Nullable Boolean strictModels,
    @DefaultValue Retry retry,
    @DefaultValue RateLimit rateLimit,
    @DefaultValue Breaker circuitBreaker,
    @DefaultValue Cache cache,
    @DefaultValue Webhook webhook,
    @DefaultValue Cdn cdn,
    @DefaultValue Json json) {
  static final String PREFIX = "delivery";

  /** Reads a setting that is a number or a word for no limit. */
  static int count(String text) {
    if (text.equalsIgnoreCase("unlimited")) {
      return DeliveryRetryPolicy.UNLIMITED;
    }
    if (!text.matches("\\d{1,9}")) {
      throw new IllegalArgumentException("Write a whole number from 0 up, or unlimited.");
    }
    return Integer.parseInt(text);
  }

  /** Leaves out the settings, since keys are among them. */
  @Override
  public String toString() {
    return "DeliveryProperties";
  }

  /**
   * The retry policy.
   *
   * @param maxRetries How many attempts may follow the first, or "unlimited". Default: 5.
   * @param maxThrottleRetries Separate allowance for 429s with Retry-After, or "unlimited".
   *     Default: 0.
   * @param initialBackoff First step of the backoff. Default: 200ms.
   * @param maxBackoff Longest step of the backoff. Default: 10s.
   * @param backoffFactor How much longer each step is than the last. Default: 2.
   * @param jitter Upper share of each step from which its wait is drawn, from 0 to 1. Default: 0.5.
   * @param maxRetryAfter Longest Retry-After to wait for. Default: 60s.
   * @param statuses Statuses to retry. Default: 408, 429, 500, 502, 503, 504.
   */
  record Retry(
      @Nullable String maxRetries,
      @Nullable String maxThrottleRetries,
      @Nullable Duration initialBackoff,
      @Nullable Duration maxBackoff,
      @Nullable Double backoffFactor,
      @Nullable Double jitter,
      @Nullable Duration maxRetryAfter,
      @DefaultValue List<Integer> statuses) {}

  /**
   * A limit on each client's attempts.
   *
   * @param perSecond Most attempts of a client in a second. Set per-minute too. Default: no limit.
   * @param perMinute Most attempts of a client in a minute. Set per-second too. Default: no limit.
   */
  record RateLimit(@Nullable Integer perSecond, @Nullable Integer perMinute) {}

  /**
   * A circuit breaker for each client.
   *
   * @param failureThreshold Failed attempts in a row that open the breaker. Default: no breaker.
   * @param delay How long the breaker stays open. Default: 1m.
   */
  record Breaker(@Nullable Integer failureThreshold, @Nullable Duration delay) {}

  /**
   * The cache of published content.
   *
   * @param enabled Whether to cache. Default: true once any other cache setting is given.
   * @param expireAfter How long an entry is served without asking the API. Default: 1m.
   * @param serveStaleFor How long past its expiry an entry may stand in during an outage. Default:
   *     1d.
   * @param patience How long the API may stay silent before an outdated entry stands in. Default:
   *     2s.
   * @param maxSize Most heap for all entries. Default: 128MB, or a sixteenth of the heap if less.
   * @param syncInterval Pause between polls of the Sync API for changes. Default: no polling.
   */
  record Cache(
      @Nullable Boolean enabled,
      @Nullable Duration expireAfter,
      @Nullable Duration serveStaleFor,
      @Nullable Duration patience,
      @Nullable DataSize maxSize,
      @Nullable Duration syncInterval,
      @DefaultValue Redis redis) {
    boolean wanted() {
      return enabled != null
          ? enabled
          : Stream.of(expireAfter, serveStaleFor, patience, maxSize, syncInterval, redis.url())
              .anyMatch(Objects::nonNull);
    }

    boolean isShared() {
      return wanted() && redis.url() != null;
    }

    /**
     * The store that instances share.
     *
     * @param url Redis to share the cache through, such as redis://host:6379. Needs
     *     delivery-sdk-redis.
     * @param keyPrefix What all keys start with. Default: delivery-sdk.
     * @param timeout How long a miss or an invalidation waits for Redis. Default: 250ms.
     */
    record Redis(@Nullable String url, @Nullable String keyPrefix, @Nullable Duration timeout) {}
  }

  /**
   * The webhook endpoint.
   *
   * @param secret The webhook's secret, as Kontent.ai shows it. Without any there is no endpoint.
   * @param secrets The secrets of further webhooks that share the endpoint.
   * @param path Path of the endpoint, below the application's context path.
   * @param maxBodySize Largest request to accept.
   */
  record Webhook(
      @Nullable String secret,
      @DefaultValue List<String> secrets,
      @DefaultValue("/webhooks/delivery") String path,
      @DefaultValue("4MB") DataSize maxBodySize) {
    List<String> allSecrets() {
      return Stream.concat(Stream.ofNullable(secret), secrets.stream()).toList();
    }
  }

  /**
   * A CDN in front of the application.
   *
   * @param tagHeader Response header for the tags of a request's queries, such as Surrogate-Key.
   *     Default: none.
   */
  record Cdn(@Nullable String tagHeader) {}

  /**
   * How the application's Jackson mapper writes results.
   *
   * @param richText Whether rich text is Portable Text, or HTML from the RichTextRenderer bean.
   */
  record Json(@DefaultValue("portable-text") RichTextFormat richText) {}

  enum RichTextFormat {
    PORTABLE_TEXT,
    HTML
  }
}
