package dev.deliverysdk.spring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.query.Query;
import dev.deliverysdk.support.Answer;
import dev.deliverysdk.support.Certificates;
import dev.deliverysdk.support.Content;
import dev.deliverysdk.support.Server;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.autoconfigure.ssl.SslAutoConfiguration;
import org.springframework.boot.ssl.SslBundle;
import org.springframework.boot.ssl.SslBundleKey;
import org.springframework.boot.ssl.jks.JksSslStoreBundle;
import org.springframework.boot.ssl.jks.JksSslStoreDetails;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;

/** What the settings for connections do on the wire. */
class ConnectionSettingsTest {
  private static final String PASSWORD = "for-tests";

  @AutoClose private final Server api = new Server();

  @Test
  void callsQueueForTheOnlyConnection() {
    api.answer(Answer.note("hello").after(Duration.ofMillis(50)));
    Apps.on(api, "delivery.max-connections=1")
        .run(
            app -> {
              DeliveryClient client = app.getBean(DeliveryClient.class);
              Stream.of("a", "b", "c", "d")
                  .map(codename -> client.fetchAsync(Query.item(codename)))
                  .toList()
                  .forEach(CompletableFuture::join);
              assertThat(api.requests()).hasSize(4);
              assertThat(api.connectionsEver()).isOne();
            });
  }

  @Test
  void anOldConnectionIsReplaced() {
    Apps.on(api, "delivery.connection-lifetime=1ms")
        .run(
            app -> {
              Apps.fetch(app);
              Thread.sleep(20);
              Apps.fetch(app);
              // The successor opens in the background, so that no caller waits for it.
              await().until(() -> api.connectionsEver() >= 2);
            });
  }

  @Test
  void aBundleSaysWhomToTrust(@TempDir Path folder) throws Exception {
    String keys = selfSigned(folder.resolve("keys.p12"));
    HttpsServer https = serveWith(keys);
    ApplicationContextRunner runner =
        Apps.on(
                api,
                "delivery.base-url=https://127.0.0.1:" + https.getAddress().getPort(),
                "spring.ssl.bundle.jks.cms.truststore.location=" + keys,
                "spring.ssl.bundle.jks.cms.truststore.password=" + PASSWORD)
            .withConfiguration(AutoConfigurations.of(SslAutoConfiguration.class));
    try {
      runner.run(
          app -> assertThatThrownBy(() -> Apps.fetch(app)).hasMessageContaining("not trusted"));
      runner
          .withPropertyValues("delivery.ssl-bundle=cms")
          .run(app -> assertThat(Apps.fetch(app).system().codename()).isEqualTo("hello"));
    } finally {
      https.stop(0);
    }
  }

  private static String selfSigned(Path file) throws IOException, InterruptedException {
    Certificates.selfSigned(file, PASSWORD);
    return file.toUri().toString();
  }

  private static HttpsServer serveWith(String keys) throws IOException {
    JksSslStoreDetails store = JksSslStoreDetails.forLocation(keys).withPassword(PASSWORD);
    SslBundle identity =
        SslBundle.of(new JksSslStoreBundle(store, null), SslBundleKey.of(PASSWORD));
    HttpsServer https =
        HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    https.setHttpsConfigurator(new HttpsConfigurator(identity.createSslContext()));
    byte[] body = Content.single(Content.note("hello")).getBytes(UTF_8);
    https.createContext(
        "/",
        exchange -> {
          try (exchange) {
            exchange.sendResponseHeaders(200, body.length);
            exchange.getResponseBody().write(body);
          }
        });
    https.start();
    return https;
  }
}
