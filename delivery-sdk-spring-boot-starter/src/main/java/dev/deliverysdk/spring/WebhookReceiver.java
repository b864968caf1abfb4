package dev.deliverysdk.spring;

import static java.util.Objects.requireNonNull;

import dev.deliverysdk.cache.DeliveryCache;
import dev.deliverysdk.content.ContentChange;
import dev.deliverysdk.webhook.WebhookException;
import dev.deliverysdk.webhook.WebhookVerifier;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;
import org.springframework.context.ApplicationContext;
import org.springframework.util.unit.DataSize;

/** What the webhook endpoint does, whichever web stack carries it. */
final class WebhookReceiver {
  /**
   * Just ahead of Spring Security, whose login and CSRF token the CMS cannot give. It signs
   * instead.
   */
  static final int FILTER_ORDER = -101;

  private static final Logger LOG = LoggerFactory.getLogger(WebhookReceiver.class);
  private static final Pattern PATH = Pattern.compile("(/[\\w.~-]+)+");
  private static final DataSize LARGEST_LIMIT = DataSize.ofMegabytes(256);

  private final String path;
  private final int maxBodyBytes;
  private final @Nullable WebhookVerifier verifier;
  private final List<DeliveryCache> caches;
  private final ApplicationContext context;
  private final AtomicBoolean warned = new AtomicBoolean();

  WebhookReceiver(
      DeliveryProperties.Webhook settings,
      @Nullable WebhookVerifier verifier,
      List<DeliveryCache> caches,
      ApplicationContext context) {
    this.path = "/" + settings.path().replaceAll("^/|/$", "");
    if (!PATH.matcher(path).matches()) {
      throw SettingException.of(
          "webhook.path",
          "Write a plain path such as /webhooks/delivery, with no host and no wildcard.");
    }
    DataSize limit = settings.maxBodySize();
    if (limit.toKilobytes() < 1 || limit.compareTo(LARGEST_LIMIT) > 0) {
      throw SettingException.of("webhook.max-body-size", "Write a size from 1KB to 256MB.");
    }
    this.maxBodyBytes = (int) limit.toBytes();
    this.verifier = verifier;
    this.caches = caches;
    this.context = context;
  }

  /** Under Spring AOT there is a receiver even if no secret is set. */
  boolean handles(String method, String pathInApplication) {
    return verifier != null
        && method.equals("POST")
        && (pathInApplication.equals(path) || pathInApplication.equals(path + "/"));
  }

  int maxBodyBytes() {
    return maxBodyBytes;
  }

  /** Returns the status to answer with. It may block. */
  int receive(byte[] body, @Nullable String signature) {
    List<ContentChange> changes;
    try {
      changes = requireNonNull(verifier).read(body, signature);
    } catch (WebhookException refusal) {
      return refuse(
          refusal.reason() == WebhookException.Reason.BAD_PAYLOAD ? 400 : 401,
          String.valueOf(refusal.getMessage()));
    }
    warned.set(false);
    caches.forEach(cache -> cache.invalidate(changes));
    ChangePublisher.publish(context, new ContentChangedEvent(changes));
    return 200;
  }

  int tooLarge() {
    return refuse(413, "The body is larger than delivery.webhook.max-body-size.");
  }

  /** Warns once until a request is accepted, so that strangers cannot fill the log. */
  private int refuse(int status, String reason) {
    LOG.atLevel(warned.getAndSet(true) ? Level.DEBUG : Level.WARN)
        .log("Refused a webhook request with {}: {}", status, reason);
    return status;
  }
}
