package dev.deliverysdk.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import wiremock.com.fasterxml.jackson.databind.node.ObjectNode;

/**
 * Sends signed notifications. Each receiver gets its own one at a time, in the order of the edits.
 */
final class Webhooks {
  private static final Duration PATIENCE = Duration.ofSeconds(60);
  private static final String ALGORITHM = "HmacSHA256";

  /** Built on first use, because it takes a good part of a second. */
  private static final class Http {
    static final HttpClient CLIENT =
        HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private Http() {}
  }

  private record Address(Slot slot, URI url) {}

  private record Receiver(SecretKeySpec key, ExecutorService queue) {}

  private final String environmentId;
  private final Map<Address, Receiver> receivers = new HashMap<>();

  Webhooks(String environmentId) {
    this.environmentId = environmentId;
  }

  synchronized void add(Slot slot, URI url, String secret) {
    if (url.getHost() == null || !String.valueOf(url.getScheme()).matches("(?i)https?")) {
      throw new IllegalArgumentException("A webhook needs an http or https URL, not " + url);
    }
    if (secret.isEmpty()) {
      throw new IllegalArgumentException("The webhook's secret is empty");
    }
    SecretKeySpec key = new SecretKeySpec(secret.getBytes(UTF_8), ALGORITHM);
    receivers.compute(
        new Address(slot, url),
        (address, earlier) -> new Receiver(key, earlier == null ? newQueue() : earlier.queue()));
  }

  /** Webhooks that are still on their way fail. */
  synchronized void removeAll() {
    // Run on a stopped queue, a delivery only reports that it was dropped.
    receivers.values().forEach(receiver -> receiver.queue().shutdownNow().forEach(Runnable::run));
    receivers.clear();
  }

  synchronized CompletableFuture<Void> announce(List<ItemEvent> events) {
    List<CompletableFuture<Void>> deliveries = new ArrayList<>();
    receivers.forEach(
        (address, receiver) -> {
          List<ObjectNode> notifications =
              events.stream()
                  .filter(event -> event.slot() == address.slot())
                  .map(this::notification)
                  .toList();
          if (!notifications.isEmpty()) {
            byte[] body =
                Json.indented(Json.object().set("notifications", Json.array(notifications)));
            deliveries.add(
                CompletableFuture.runAsync(
                    () -> deliver(address.url(), receiver, body), receiver.queue()));
          }
        });
    return CompletableFuture.allOf(deliveries.toArray(CompletableFuture<?>[]::new));
  }

  private ObjectNode notification(ItemEvent event) {
    ObjectNode notification = Json.object();
    notification.putObject("data").set("system", event.variant().summary());
    ObjectNode message =
        notification
            .putObject("message")
            .put("environment_id", environmentId)
            .put("object_type", "content_item")
            .put("action", event.action())
            .put("delivery_slot", event.slot().wireName());
    if (event.previousStep() != null) {
      message
          .putObject("action_context")
          .put("previous_workflow", Json.text(event.variant().system(), "workflow"))
          .put("previous_workflow_step", event.previousStep());
    }
    return notification;
  }

  private static void deliver(URI url, Receiver receiver, byte[] body) {
    String subject = "The webhook to " + url;
    if (receiver.queue().isShutdown()) {
      throw new IllegalStateException(subject + " was dropped by a reset or close");
    }
    try {
      Mac mac = Mac.getInstance(ALGORITHM);
      mac.init(receiver.key());
      HttpRequest request =
          HttpRequest.newBuilder(url)
              .timeout(PATIENCE)
              .header("Content-Type", "application/json; charset=utf-8")
              .header(
                  "X-Kontent-ai-Signature", Base64.getEncoder().encodeToString(mac.doFinal(body)))
              .POST(HttpRequest.BodyPublishers.ofByteArray(body))
              .build();
      int status = Http.CLIENT.send(request, HttpResponse.BodyHandlers.discarding()).statusCode();
      if (status / 100 != 2) {
        throw new IllegalStateException(subject + " was answered with " + status);
      }
    } catch (IOException | GeneralSecurityException e) {
      throw new IllegalStateException(subject + " was not delivered: " + e, e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(subject + " was dropped by a reset or close", e);
    }
  }

  private static ExecutorService newQueue() {
    return Executors.newSingleThreadExecutor(
        task -> {
          Thread thread = new Thread(task, "local-delivery-api-webhooks");
          thread.setDaemon(true);
          return thread;
        });
  }
}
