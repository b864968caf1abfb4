package dev.deliverysdk;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.deliverysdk.cache.DeliveryCache;
import dev.deliverysdk.internal.cache.ContentCache;
import dev.deliverysdk.internal.engine.RateLimit;
import dev.deliverysdk.internal.engine.Retries;
import dev.deliverysdk.internal.engine.StandardRetries;
import dev.deliverysdk.internal.http.TransportSettings;
import dev.deliverysdk.internal.mapping.Mapping;
import dev.deliverysdk.internal.wire.ApiKey;
import dev.deliverysdk.internal.wire.Durations;
import dev.deliverysdk.internal.wire.Environment;
import dev.deliverysdk.internal.wire.Libraries;
import dev.deliverysdk.internal.wire.Pair;
import dev.deliverysdk.internal.wire.RequestDefaults;
import dev.deliverysdk.retry.DeliveryRetryPolicy;
import dev.failsafe.Bulkhead;
import dev.failsafe.CircuitBreaker;
import dev.failsafe.RateLimiter;
import dev.failsafe.RetryPolicy;
import java.net.ProxySelector;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/**
 * Configures a {@link DeliveryClient}. Only the environment ID is required. Not thread-safe. A bad
 * value throws {@link IllegalArgumentException} where it is given.
 */
public final class DeliveryClientBuilder {
  private static final URI PUBLISHED = URI.create("https://deliver.kontent.ai");
  private static final URI PREVIEW = URI.create("https://preview-deliver.kontent.ai");
  private static final Pattern GUID =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

  private static final long MAX_RESPONSE_BYTES = 256L * 1024 * 1024;

  private @Nullable String environmentId;
  private @Nullable ApiKey apiKey;
  private boolean preview;
  private @Nullable URI baseUrl;
  private final List<Pair> headers = new ArrayList<>();

  private DeliveryRetryPolicy retryPolicy = DeliveryRetryPolicy.defaults();
  private @Nullable RetryPolicy<Object> usersRetryPolicy;
  private Duration timeout = Duration.ofSeconds(30);
  private Duration attemptTimeout = Duration.ofSeconds(10);
  private Supplier<RateLimit.@Nullable Settings> rateLimit = () -> null;
  private @Nullable CircuitBreaker<Object> circuitBreaker;

  private @Nullable Bulkhead<?> bulkhead;
  private @Nullable Executor executor;
  private @Nullable String language;
  private @Nullable String renditionPreset;
  private int maxConnections = 200;
  private Duration connectionLifetime = Duration.ofMinutes(2);
  private long maxResponseBytes =
      Math.min(MAX_RESPONSE_BYTES, Runtime.getRuntime().maxMemory() / 4);
  private @Nullable ProxySelector proxy;
  private @Nullable SSLContext sslContext;

  private final Set<Class<?>> models = new LinkedHashSet<>();
  private boolean strictModels;
  private @Nullable URI assetDomain;
  private final List<DeliveryListener> listeners = new ArrayList<>();
  private @Nullable ContentCache cache;

  DeliveryClientBuilder() {}

  /** Sets the environment's ID, a GUID in either case. */
  public DeliveryClientBuilder environmentId(String id) {
    String stripped = id.strip();
    // The value is not echoed, as it may be a key pasted in the wrong place.
    require(
        GUID.matcher(stripped).matches(),
        "The environment ID must be a GUID, such as 11111111-2222-3333-4444-555555555555.");
    this.environmentId = stripped.toLowerCase(Locale.ROOT);
    return this;
  }

  /** Sets the key for published content, which an environment with secure access needs. */
  public DeliveryClientBuilder secureApiKey(String key) {
    return apiKey(new ApiKey.Fixed(key), false);
  }

  /** Asks for the key at each request, so that it can be replaced. The supplier must be quick. */
  public DeliveryClientBuilder secureApiKey(Supplier<String> key) {
    return apiKey(new ApiKey.Supplied(key), false);
  }

  /** Sets the key for unpublished content, and selects the preview host. */
  public DeliveryClientBuilder previewApiKey(String key) {
    return apiKey(new ApiKey.Fixed(key), true);
  }

  /** Asks for the key at each request, so that it can be replaced. The supplier must be quick. */
  public DeliveryClientBuilder previewApiKey(Supplier<String> key) {
    return apiKey(new ApiKey.Supplied(key), true);
  }

  /**
   * Sets the language, by codename, of queries that name none. The default is the environment's.
   */
  public DeliveryClientBuilder language(String codename) {
    require(!codename.isBlank(), "The language is blank. For the default language, give none.");
    this.language = codename.strip();
    return this;
  }

  /**
   * Applies editors' crops of this preset, such as {@code default}, to the assets in all results.
   */
  public DeliveryClientBuilder renditionPreset(String codename) {
    require(!codename.isBlank(), "The rendition preset is blank. For whole images, give none.");
    this.renditionPreset = codename.strip();
    return this;
  }

  /** Sends requests to another server, such as a local one. The environment ID is appended. */
  public DeliveryClientBuilder baseUrl(URI url) {
    this.baseUrl = webUrl("The base URL", url);
    return this;
  }

  /**
   * Serves assets from a custom domain, such as {@code https://assets.example.com}: in asset
   * elements, inline images and links to assets. By default URLs stay as delivered.
   */
  public DeliveryClientBuilder assetDomain(URI origin) {
    URI checked = webUrl("The asset domain", origin);
    require(checked.getRawPath().isEmpty(), "The asset domain cannot have a path.");
    this.assetDomain = checked;
    return this;
  }

  /**
   * Sends a header with every request. It cannot be {@code Authorization}, or one of the
   * connection's.
   */
  public DeliveryClientBuilder header(String name, String value) {
    headers.add(Pair.header(name, value));
    return this;
  }

  /** Sets the retry policy. The default is {@link DeliveryRetryPolicy#defaults()}. */
  public DeliveryClientBuilder retryPolicy(DeliveryRetryPolicy policy) {
    this.retryPolicy = requireNonNull(policy);
    this.usersRetryPolicy = null;
    return this;
  }

  /**
   * Sets a Failsafe policy of your own, to which each failed attempt is a {@link
   * DeliveryException}. It alone decides what to retry and how long to wait, {@code Retry-After}
   * included. The deadline and the throttle lane still apply, but the retry budget does not.
   */
  public DeliveryClientBuilder retryPolicy(RetryPolicy<Object> policy) {
    this.usersRetryPolicy = requireNonNull(policy);
    return this;
  }

  /**
   * Sets the one deadline for a whole call, with all its attempts and waits. The default is 30 s.
   */
  public DeliveryClientBuilder timeout(Duration timeout) {
    this.timeout = Durations.positive("timeout", timeout);
    return this;
  }

  /**
   * Sets how long one attempt may take, from connecting to the body's last byte. The default is 10
   * s.
   */
  public DeliveryClientBuilder attemptTimeout(Duration timeout) {
    this.attemptTimeout = Durations.positive("attemptTimeout", timeout);
    return this;
  }

  /**
   * Spaces attempts evenly, and lets no 60 seconds hold more than the minute's quota. The API
   * allows 100 and 2,000 uncached requests per environment. This is for batch jobs, since it also
   * delays what the CDN would have answered. The wait counts towards the deadline. By default there
   * is no limit.
   */
  public DeliveryClientBuilder rateLimit(int perSecond, int perMinute) {
    require(
        perSecond > 0 && perMinute > 0 && perSecond <= 1_000_000,
        "rateLimit needs 1 to 1,000,000 a second and at least 1 a minute, but has "
            + perSecond
            + " and "
            + perMinute
            + ".");
    this.rateLimit = () -> RateLimit.Settings.of(perSecond, perMinute);
    return this;
  }

  /**
   * Takes a permit for each attempt from a limiter of your own, which several clients may share.
   * The wait counts towards the deadline.
   */
  public DeliveryClientBuilder rateLimit(RateLimiter<?> limiter) {
    RateLimit.Settings shared = new RateLimit.Settings(requireNonNull(limiter), RateLimit.NO_QUOTA);
    this.rateLimit = () -> shared;
    return this;
  }

  /**
   * Makes calls fail at once, with {@link StopReason#CIRCUIT_OPEN}, while the breaker is open. It
   * sees 408, 5xx, timeouts and transport failures as failures, and any other reply as a success.
   * Clients may share one. By default there is none.
   */
  public DeliveryClientBuilder circuitBreaker(CircuitBreaker<Object> breaker) {
    this.circuitBreaker = requireNonNull(breaker);
    return this;
  }

  /**
   * Bounds the threads that block in {@code fetch} while the API throttles them, fails them or has
   * been silent for 2 s. Further ones fail at once, with {@link StopReason#BULKHEAD_FULL}. Cache
   * hits and calls to a healthy API never count. Clients may share one. By default there is none.
   */
  public DeliveryClientBuilder bulkhead(Bulkhead<?> bulkhead) {
    this.bulkhead = requireNonNull(bulkhead);
    return this;
  }

  /**
   * Sets where the callbacks of futures and Rx sources run. By default they run on a bounded number
   * of the client's own threads. Listeners are not callbacks: they run as part of their call.
   */
  public DeliveryClientBuilder executor(Executor executor) {
    this.executor = requireNonNull(executor);
    return this;
  }

  /**
   * Sets how many requests can be on the wire at once; more wait their turn. The default is 200.
   */
  public DeliveryClientBuilder maxConnections(int count) {
    require(count > 0, "maxConnections must be at least 1, but is " + count + ".");
    this.maxConnections = count;
    return this;
  }

  /**
   * Sets how long a connection is reused, so that DNS changes are seen. The default is 2 minutes.
   */
  public DeliveryClientBuilder connectionLifetime(Duration lifetime) {
    this.connectionLifetime = Durations.positive("connectionLifetime", lifetime);
    return this;
  }

  /**
   * Sets the largest body to accept, before and after unzipping. The default is 256 MiB, or a
   * quarter of the heap if that is less.
   */
  public DeliveryClientBuilder maxResponseBytes(long bytes) {
    require(bytes > 0, "maxResponseBytes must be positive, but is " + bytes + ".");
    this.maxResponseBytes = bytes;
    return this;
  }

  /** Chooses an HTTP proxy, as with {@link ProxySelector#of}. The default is the JVM's settings. */
  public DeliveryClientBuilder proxy(ProxySelector selector) {
    this.proxy = requireNonNull(selector);
    return this;
  }

  /** Sets whom to trust. The default is the JVM's. Host names are always checked. */
  public DeliveryClientBuilder sslContext(SSLContext context) {
    this.sslContext = requireNonNull(context);
    return this;
  }

  /**
   * Registers models, or sealed interfaces of them, for the places where a declaration does not say
   * which to use: rich text, {@code List<Object>} and {@code Query.items(Object.class)}. Calls add
   * up.
   *
   * @throws IllegalArgumentException if a class is no model, or two share a content type
   */
  public DeliveryClientBuilder models(Class<?>... models) {
    return models(List.of(models));
  }

  /** See {@link #models(Class...)}. */
  public DeliveryClientBuilder models(Collection<? extends Class<?>> models) {
    List<Class<?>> all = new ArrayList<>(this.models);
    all.addAll(models);
    Mapping.check(all);
    this.models.addAll(models);
    return this;
  }

  /**
   * Makes it an error when content has drifted from a model: an absent element, an unknown option,
   * a link to an unexpected type, several values where one is declared. By default each is logged
   * once and left out. Suits tests.
   */
  public DeliveryClientBuilder strictModels(boolean strict) {
    this.strictModels = strict;
    return this;
  }

  /** Adds a listener. Each event reaches the listeners in the order they were added. */
  public DeliveryClientBuilder listener(DeliveryListener listener) {
    listeners.add(requireNonNull(listener));
    return this;
  }

  /** Answers queries from a cache. By default there is none, and a preview client ignores it. */
  public DeliveryClientBuilder cache(DeliveryCache cache) {
    this.cache = ContentCache.OF_DELIVERY_CACHE.of(cache);
    return this;
  }

  /**
   * Returns a new client. It connects when it is first used, or at once to follow Sync.
   *
   * @throws IllegalArgumentException if no environment ID was given
   * @throws IllegalStateException if a library that the SDK uses is too old
   */
  public DeliveryClient build() {
    Libraries.check();
    if (environmentId == null) {
      throw new IllegalArgumentException(
          "The client needs an environment ID. Call environmentId(...).");
    }
    URI url = requireNonNullElse(baseUrl, preview ? PREVIEW : PUBLISHED);
    DeliveryRetryPolicy standard = retryPolicy;
    RetryPolicy<Object> own = usersRetryPolicy;
    return new DefaultDeliveryClient(
        new ClientSettings(
            new Environment(url, environmentId, apiKey, preview, List.copyOf(headers)),
            new RequestDefaults(language, preview),
            new Mapping(models, strictModels, assetDomain, renditionPreset),
            new TransportSettings(
                attemptTimeout,
                maxConnections,
                connectionLifetime,
                maxResponseBytes,
                proxy,
                sslContext),
            timeout,
            () -> own == null ? new StandardRetries(standard) : new Retries.Custom(own),
            standard.maxRetryAfter(),
            rateLimit.get(),
            circuitBreaker,
            bulkhead,
            preview ? null : cache,
            executor,
            List.copyOf(listeners)));
  }

  private DeliveryClientBuilder apiKey(ApiKey key, boolean forPreview) {
    require(
        apiKey == null || preview == forPreview,
        "A client has either a secure or a preview key. Build one client for each.");
    this.apiKey = key;
    this.preview = forPreview;
    return this;
  }

  private static URI webUrl(String name, URI url) {
    boolean web =
        "https".equalsIgnoreCase(url.getScheme()) || "http".equalsIgnoreCase(url.getScheme());
    require(
        web && url.getHost() != null,
        name + " needs http or https and a host, as in https://example.com.");
    require(
        url.getRawUserInfo() == null && url.getRawQuery() == null && url.getRawFragment() == null,
        name + " cannot have a user, a query string or a fragment.");
    return URI.create(url.toASCIIString().replaceFirst("/+$", ""));
  }

  private static void require(boolean valid, String problem) {
    if (!valid) {
      throw new IllegalArgumentException(problem);
    }
  }
}
