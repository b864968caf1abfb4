package dev.deliverysdk.spring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.query.Query;
import dev.deliverysdk.support.Answer;
import dev.deliverysdk.support.Content;
import dev.deliverysdk.support.Server;
import dev.deliverysdk.webhook.WebhookVerifier;
import java.io.ByteArrayInputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.SpringBootConfiguration;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.event.EventListener;
import org.springframework.core.annotation.Order;

/** The endpoint in real servers, with Spring Security at its defaults. */
@ExtendWith(OutputCaptureExtension.class)
class WebhookTest {
  private static final String SECRET = "made-up-webhook-secret=";
  private static final String PATH = "/site/hooks/cms";
  private static final String BODY =
      """
      {"notifications":[{"data":{"system":{"id":"5b0c7e1a-93d2-4f60-8a11-2c7d9e40b6f3","name":"Café",
      "codename":"hello","language":"en","type":"note","last_modified":"2026-03-02T08:00:55Z"}},
      "message":{"object_type":"content_item","action":"published","delivery_slot":"published"}}]}
      """;

  @AutoClose private final Server api = new Server();
  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private String origin;

  @SpringBootConfiguration(proxyBeanMethods = false)
  @EnableAutoConfiguration
  static class Site {
    final List<String> heard = new CopyOnWriteArrayList<>();
    private final ObjectProvider<DeliveryClient> client;

    Site(ObjectProvider<DeliveryClient> client) {
      this.client = client;
    }

    @EventListener
    @Order(1)
    void fail(ContentChangedEvent event) {
      throw new IllegalStateException("A faulty listener");
    }

    @EventListener
    @Order(2)
    void on(ContentChangedEvent event) {
      heard.add(event.changes().get(0).name() + " " + title(client.getObject()));
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"SERVLET", "REACTIVE"})
  void actsOnSignedRequestsAndNoOthers(WebApplicationType stack, CapturedOutput log)
      throws Exception {
    try (ConfigurableApplicationContext site = start(stack)) {
      origin = "http://127.0.0.1:" + site.getEnvironment().getProperty("local.server.port");
      DeliveryClient client = site.getBean(DeliveryClient.class);
      assertThat(title(client)).isEqualTo("hello");
      api.answer(
          Answer.json(
              Content.single(Content.item("note", "hello", Content.text("title", "edited")))));

      String atLimit = BODY + " ".repeat(2048 - BODY.getBytes(UTF_8).length);
      assertThat(post(PATH, BODY, "")).isEqualTo(401);
      assertThat(post(PATH, BODY, sign("another body"))).isEqualTo(401);
      assertThat(post(PATH, "", sign(""))).isEqualTo(400);
      assertThat(post(PATH, atLimit + " ", sign(atLimit + " "))).isEqualTo(413);
      assertThat(post(PATH + "/more", BODY, sign(BODY)))
          .as("left to Spring Security")
          .isIn(302, 401, 403);
      assertThat(title(client)).isEqualTo("hello");
      assertThat(site.getBean(Site.class).heard).isEmpty();
      assertThat(log.getAll()).containsOnlyOnce("Refused a webhook request");

      assertThat(post(PATH, BODY, sign(BODY))).isEqualTo(200);
      assertThat(post(PATH + "/", atLimit, sign(atLimit))).isEqualTo(200);
      assertThat(site.getBean(Site.class).heard).containsExactly("Café edited", "Café edited");
      assertThat(log.getAll()).contains("A faulty listener").doesNotContain(SECRET);
    }
  }

  private ConfigurableApplicationContext start(WebApplicationType stack) {
    return new SpringApplicationBuilder(Site.class)
        .web(stack)
        .run(
            "--server.address=127.0.0.1",
            "--server.port=0",
            "--server.servlet.context-path=/site",
            "--spring.webflux.base-path=/site",
            "--delivery.environment-id=" + Server.ENVIRONMENT,
            "--delivery.base-url=" + api.url(),
            "--delivery.cache.expire-after=1h",
            "--delivery.webhook.secret=" + SECRET + "\n",
            "--delivery.webhook.path=hooks/cms",
            "--delivery.webhook.max-body-size=2KB");
  }

  private static String title(DeliveryClient client) {
    return client.fetch(Query.item("hello")).text("title");
  }

  /** Sends the body in chunks, so that its length is not known ahead. */
  private int post(String path, String body, String signature) throws Exception {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(origin + path))
            .header("Content-Type", "application/json")
            .header(WebhookVerifier.SIGNATURE_HEADER, signature)
            .POST(
                HttpRequest.BodyPublishers.ofInputStream(
                    () -> new ByteArrayInputStream(body.getBytes(UTF_8))))
            .build();
    return http.send(request, HttpResponse.BodyHandlers.discarding()).statusCode();
  }

  private static String sign(String body) throws Exception {
    return sign(body, SECRET);
  }

  static String sign(String body, String secret) throws Exception {
    Mac mac = Mac.getInstance("HmacSHA256");
    mac.init(new SecretKeySpec(secret.getBytes(UTF_8), "HmacSHA256"));
    return Base64.getEncoder().encodeToString(mac.doFinal(body.getBytes(UTF_8)));
  }
}
