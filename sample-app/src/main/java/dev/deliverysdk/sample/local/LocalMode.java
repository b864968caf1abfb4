package dev.deliverysdk.sample.local;

import dev.deliverysdk.sample.content.Edition;
import dev.deliverysdk.testkit.Fault;
import dev.deliverysdk.testkit.LocalDeliveryApi;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.context.event.ApplicationFailedEvent;
import org.springframework.boot.web.server.context.WebServerInitializedEvent;
import org.springframework.context.ApplicationContextInitializer;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.core.env.MapPropertySource;

/**
 * Starts a {@link LocalDeliveryApi} and points the site at it, unless an environment ID is set. The
 * site then listens on loopback only, since anyone who reaches the lab can switch the API off.
 */
public final class LocalMode implements ApplicationContextInitializer<GenericApplicationContext> {
  private static final Logger LOG = LoggerFactory.getLogger(LocalMode.class);
  private static final String LOOPBACK = "127.0.0.1";
  private static final String WEBHOOK_PATH = "/webhooks/delivery";

  @Override
  public void initialize(GenericApplicationContext context) {
    if (context.getEnvironment().containsProperty("delivery.environment-id")) {
      return;
    }
    String previewKey = UUID.randomUUID().toString();
    String webhookSecret = UUID.randomUUID().toString();
    LocalDeliveryApi api =
        LocalDeliveryApi.builder()
            .classpathContent("content")
            .defaultLanguage(Edition.ENGLISH.codename())
            .previewApiKey(previewKey)
            .start();
    // So that the very first page shows a retry in the log.
    api.faults().next(1, Fault.status(429).retryAfter(Duration.ofSeconds(1)));

    Map<String, Object> settings =
        Map.of(
            "magazine.local",
            true,
            "server.address",
            LOOPBACK,
            "delivery.environment-id",
            api.environmentId(),
            "delivery.base-url",
            api.baseUrl().toString(),
            "delivery.preview-base-url",
            api.previewBaseUrl().toString(),
            "delivery.preview-api-key",
            previewKey,
            "delivery.webhook.secret",
            webhookSecret,
            "delivery.webhook.path",
            WEBHOOK_PATH);
    context
        .getEnvironment()
        .getPropertySources()
        .addFirst(new MapPropertySource("localMode", settings));
    context.registerBean(LocalDeliveryApi.class, () -> api);
    context.addApplicationListener(
        event -> {
          if (event instanceof WebServerInitializedEvent started) {
            String site = "http://" + LOOPBACK + ":" + started.getWebServer().getPort();
            api.addWebhook(URI.create(site + WEBHOOK_PATH), webhookSecret);
            LOG.info("Running on the local Delivery API, on loopback only. Open {}/", site);
          } else if (event instanceof ApplicationFailedEvent) {
            api.close();
          }
        });
  }
}
