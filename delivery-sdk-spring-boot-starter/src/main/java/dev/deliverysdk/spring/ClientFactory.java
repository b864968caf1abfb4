package dev.deliverysdk.spring;

import static dev.deliverysdk.spring.SettingException.apply;

import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.DeliveryClientBuilder;
import dev.deliverysdk.DeliveryListener;
import dev.deliverysdk.cache.DeliveryCache;
import dev.deliverysdk.retry.DeliveryRetryPolicy;
import dev.failsafe.CircuitBreaker;
import dev.failsafe.CircuitBreakerBuilder;
import io.micrometer.observation.ObservationRegistry;
import java.net.InetSocketAddress;
import java.net.ProxySelector;
import java.net.URI;
import java.util.List;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import org.springframework.boot.ssl.SslBundles;
import org.springframework.context.ApplicationContext;

/** Prepares builders from the settings and the application's beans. */
final class ClientFactory {
  private static final String PUBLISHED_HOST = "deliver.kontent.ai";

  private final DeliveryProperties settings;
  private final ApplicationContext context;
  private final List<Class<?>> models;

  /** Makes a listener that knows which client it hears. */
  interface Instrument {
    DeliveryListener forClient(String client);
  }

  ClientFactory(DeliveryProperties settings, ApplicationContext context) {
    this.settings = settings;
    this.context = context;
    this.models = ModelScanner.scan(context, settings.modelPackages());
  }

  DeliveryClientBuilder published() {
    DeliveryClientBuilder builder = DeliveryClient.builder();
    apply("secure-api-key", settings.secureApiKey(), builder::secureApiKey);
    context
        .getBeanProvider(SecureApiKey.class)
        .ifAvailable(key -> builder.secureApiKey(key::current));
    apply("base-url", settings.baseUrl(), builder::baseUrl);
    context.getBeanProvider(DeliveryCache.class).ifAvailable(builder::cache);
    return complete(builder, "published");
  }

  boolean hasPreviewKey() {
    return settings.previewApiKey() != null
        || context.getBeanProvider(PreviewApiKey.class).getIfAvailable() != null;
  }

  DeliveryClientBuilder preview() {
    DeliveryClientBuilder builder = DeliveryClient.builder();
    apply("preview-api-key", settings.previewApiKey(), builder::previewApiKey);
    context
        .getBeanProvider(PreviewApiKey.class)
        .ifAvailable(key -> builder.previewApiKey(key::current));
    // The usual host, written out, has no drafts.
    if (settings.baseUrl() != null
        && !PUBLISHED_HOST.equalsIgnoreCase(settings.baseUrl().getHost())) {
      apply("base-url", settings.baseUrl(), builder::baseUrl);
    }
    apply("preview-base-url", settings.previewBaseUrl(), builder::baseUrl);
    return complete(builder, "preview");
  }

  /** Only the builder can tell that the ID is missing, since a customizer may have given it. */
  DeliveryClient build(DeliveryClientBuilder builder) {
    try {
      return builder.build();
    } catch (IllegalArgumentException refusal) {
      if (settings.environmentId() != null) {
        throw refusal;
      }
      throw new SettingException(
          "delivery.environment-id is not set. Set it, or the variable DELIVERY_ENVIRONMENT_ID, to the GUID of your Kontent.ai environment.");
    }
  }

  private DeliveryClientBuilder complete(DeliveryClientBuilder builder, String client) {
    apply("environment-id", settings.environmentId(), builder::environmentId);
    apply("asset-domain", settings.assetDomain(), builder::assetDomain);
    apply("language", settings.language(), builder::language);
    apply("rendition-preset", settings.renditionPreset(), builder::renditionPreset);
    apply("strict-models", settings.strictModels(), builder::strictModels);
    builder.models(models);
    transport(builder);
    pacing(builder);
    listeners(client).forEach(builder::listener);
    context
        .getBeanProvider(DeliveryClientCustomizer.class)
        .orderedStream()
        .forEach(customizer -> customizer.customize(builder));
    return builder;
  }

  private void transport(DeliveryClientBuilder builder) {
    apply("headers", settings.headers(), headers -> headers.forEach(builder::header));
    apply("max-connections", settings.maxConnections(), builder::maxConnections);
    apply("connection-lifetime", settings.connectionLifetime(), builder::connectionLifetime);
    apply(
        "max-response-size",
        settings.maxResponseSize(),
        size -> builder.maxResponseBytes(size.toBytes()));
    apply("proxy", settings.proxy(), url -> builder.proxy(proxy(url)));
    apply("ssl-bundle", settings.sslBundle(), name -> builder.sslContext(sslContext(name)));
  }

  private void pacing(DeliveryClientBuilder builder) {
    apply("timeout", settings.timeout(), builder::timeout);
    apply("attempt-timeout", settings.attemptTimeout(), builder::attemptTimeout);
    builder.retryPolicy(context.getBean(DeliveryRetryPolicy.class));

    Integer perSecond = settings.rateLimit().perSecond();
    Integer perMinute = settings.rateLimit().perMinute();
    if (perSecond != null && perMinute != null) {
      SettingException.check("rate-limit", () -> builder.rateLimit(perSecond, perMinute));
    } else if (perSecond != null || perMinute != null) {
      throw SettingException.of(
          "rate-limit", "Set both per-second and per-minute. The API allows 100 and 2000.");
    }

    DeliveryProperties.Breaker breaker = settings.circuitBreaker();
    if (breaker.failureThreshold() != null) {
      CircuitBreakerBuilder<Object> circuit = CircuitBreaker.builder();
      apply(
          "circuit-breaker.failure-threshold",
          breaker.failureThreshold(),
          circuit::withFailureThreshold);
      apply("circuit-breaker.delay", breaker.delay(), circuit::withDelay);
      builder.circuitBreaker(circuit.build());
    } else if (breaker.delay() != null) {
      throw SettingException.of(
          "circuit-breaker.delay",
          "Set delivery.circuit-breaker.failure-threshold too, such as to 10.");
    }
  }

  private List<DeliveryListener> listeners(String client) {
    List<DeliveryListener> listeners =
        Stream.concat(
                context.getBeanProvider(Instrument.class).stream()
                    .map(instrument -> instrument.forClient(client)),
                context.getBeanProvider(DeliveryListener.class).orderedStream())
            .toList();
    ObservationRegistry registry = context.getBeanProvider(ObservationRegistry.class).getIfUnique();
    return registry == null ? listeners : new CallObservations(registry, client).around(listeners);
  }

  private static ProxySelector proxy(URI url) {
    if (!"http".equalsIgnoreCase(url.getScheme())
        || url.getHost() == null
        || url.getPort() < 0
        || url.getRawUserInfo() != null) {
      throw new IllegalArgumentException(
          "Write it as http://proxy.example.com:3128, with a port and no user.");
    }
    return ProxySelector.of(InetSocketAddress.createUnresolved(url.getHost(), url.getPort()));
  }

  private SSLContext sslContext(String bundle) {
    SslBundles bundles = context.getBeanProvider(SslBundles.class).getIfAvailable();
    if (bundles == null || !bundles.getBundleNames().contains(bundle)) {
      throw new IllegalArgumentException("Write the name of a bundle under spring.ssl.bundle.");
    }
    return bundles.getBundle(bundle).createSslContext();
  }
}
