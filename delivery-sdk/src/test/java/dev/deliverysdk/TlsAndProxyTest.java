package dev.deliverysdk;

import static com.github.tomakehurst.wiremock.client.WireMock.anyUrl;
import static com.github.tomakehurst.wiremock.client.WireMock.get;
import static com.github.tomakehurst.wiremock.client.WireMock.okJson;
import static com.github.tomakehurst.wiremock.core.WireMockConfiguration.options;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.github.tomakehurst.wiremock.WireMockServer;
import dev.deliverysdk.query.Query;
import dev.deliverysdk.retry.DeliveryRetryPolicy;
import dev.deliverysdk.support.Answer;
import dev.deliverysdk.support.Certificates;
import dev.deliverysdk.support.Content;
import dev.deliverysdk.support.Events;
import dev.deliverysdk.support.Http2Server;
import dev.deliverysdk.support.Logs;
import dev.deliverysdk.support.Note;
import dev.deliverysdk.support.Server;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ProxySelector;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import javax.net.ssl.SSLContext;
import org.apache.hc.core5.ssl.SSLContexts;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TlsAndProxyTest {
  private static final Query<Note> HELLO = Query.item("hello", Note.class);
  private static final String PASSWORD = "for-tests";
  private static final String KEY = "ew0K.eyJ-very_secret.c2ln";

  private static WireMockServer https;
  private static SSLContext trust;
  private static SSLContext identity;

  @AutoClose private final Server plain = new Server();

  @BeforeAll
  static void startHttps(@TempDir Path folder) throws Exception {
    Path keys = folder.resolve("keys.p12");
    Certificates.selfSigned(keys, PASSWORD);
    trust = SSLContexts.custom().loadTrustMaterial(keys.toFile(), PASSWORD.toCharArray()).build();
    identity =
        SSLContexts.custom()
            .loadKeyMaterial(keys.toFile(), PASSWORD.toCharArray(), PASSWORD.toCharArray())
            .build();
    https =
        new WireMockServer(
            options()
                .bindAddress("127.0.0.1")
                .httpDisabled(true)
                .dynamicHttpsPort()
                .keystoreType("PKCS12")
                .keystorePath(keys.toString())
                .keystorePassword(PASSWORD)
                .keyManagerPassword(PASSWORD));
    https.start();
    https.stubFor(
        get(anyUrl())
            .willReturn(
                okJson(
                    Content.single(
                        Content.item(
                            "note",
                            "hello",
                            Content.text("title", "hello"),
                            Content.text("padding", "x".repeat(300_000)))))));
  }

  @AfterAll
  static void stopHttps() {
    https.stop();
  }

  @BeforeEach
  void forgetRequests() {
    https.resetRequests();
  }

  @Test
  void speaksHttp2OverTls() {
    assertThat(client("127.0.0.1", b -> b.sslContext(trust).secureApiKey(KEY)).fetch(HELLO))
        .isEqualTo(new Note("hello"));

    await().until(() -> https.getAllServeEvents().size() == 1);
    assertThat(https.getAllServeEvents().get(0).getRequest().getProtocol()).isEqualTo("HTTP/2.0");
  }

  @Test
  void anHttp2BodyShorterThanItsContentLengthIsRetried() throws IOException {
    Events events = new Events();
    String body = Content.single(Content.note("hello"));
    try (Http2Server server = new Http2Server(identity, body, body.length())) {
      DeliveryClient client =
          plain.client(b -> b.baseUrl(server.url()).sslContext(trust).listener(events));

      assertThat(client.fetch(HELLO)).isEqualTo(new Note("hello"));
    }

    assertThat(events.attempts).hasSize(2);
    assertThat(events.attempts.get(0).failure().orElseThrow())
        .isInstanceOf(DeliveryTransportException.class)
        .hasMessageContaining("The body ended after");
  }

  @Test
  void anHttp2BodyThatPassesTheLimitInItsLastFrameIsNotRetried() throws IOException {
    try (Http2Server server = new Http2Server(identity, "x".repeat(4000), 10)) {
      DeliveryClient client =
          plain.client(b -> b.baseUrl(server.url()).sslContext(trust).maxResponseBytes(1000));

      assertThatThrownBy(() -> client.fetch(HELLO))
          .isInstanceOf(DeliveryTransportException.class)
          .hasMessageContaining("1 attempt: not retryable");
    }
  }

  @Test
  void anUntrustedCertificateOrAWrongHostNameIsNotRetried() {
    for (DeliveryClient client :
        List.of(client("127.0.0.1", b -> b), client("localhost", b -> b.sslContext(trust)))) {
      assertThatThrownBy(() -> client.fetch(HELLO))
          .isInstanceOf(DeliveryTransportException.class)
          .hasMessageContainingAll("certificate is not trusted", "1 attempt: not retryable");
    }
  }

  @Test
  void evenDebugLogsHoldNoKey() {
    try (Logs logs = new Logs("org.apache.hc")) {
      client("127.0.0.1", b -> b.sslContext(trust).secureApiKey(KEY)).fetch(HELLO);
      plain.client(b -> b.secureApiKey(KEY)).fetch(HELLO);

      assertThat(logs.lines())
          .anyMatch(line -> line.contains("Authorization"))
          .noneMatch(line -> line.contains("very_secret"));
    }
  }

  @Test
  void tunnelsThroughAProxy() {
    plain.answer(
        (request, socket) -> {
          try (Socket target = new Socket(InetAddress.getLoopbackAddress(), https.httpsPort())) {
            socket.getOutputStream().write("HTTP/1.1 200 OK\r\n\r\n".getBytes(UTF_8));
            new Thread(
                    new FutureTask<>(
                        () -> target.getInputStream().transferTo(socket.getOutputStream())))
                .start();
            socket.getInputStream().transferTo(target.getOutputStream());
            return false;
          }
        });
    ProxySelector proxy =
        ProxySelector.of(
            new InetSocketAddress(InetAddress.getLoopbackAddress(), plain.url().getPort()));

    assertThat(
            client("127.0.0.1", b -> b.sslContext(trust).secureApiKey(KEY).proxy(proxy))
                .fetch(HELLO))
        .isEqualTo(new Note("hello"));
    assertThat(plain.lastRequest().method()).isEqualTo("CONNECT");
    assertThat(plain.lastRequest().headers()).doesNotContainKey("authorization");
  }

  @Test
  void eachKeyChoosesItsHost() {
    plain.answer(Answer.status(403, ""));
    ProxySelector proxy =
        ProxySelector.of(
            new InetSocketAddress(InetAddress.getLoopbackAddress(), plain.url().getPort()));
    Supplier<DeliveryClientBuilder> builder =
        () ->
            DeliveryClient.builder()
                .environmentId(Server.ENVIRONMENT)
                .proxy(proxy)
                .retryPolicy(DeliveryRetryPolicy.none());

    for (DeliveryClient client :
        List.of(
            builder.get().secureApiKey(KEY).build(), builder.get().previewApiKey(KEY).build())) {
      try (client) {
        assertThatThrownBy(() -> client.fetch(HELLO))
            .hasMessageStartingWith("The proxy refused to connect: HTTP 403");
      }
    }

    assertThat(plain.requests())
        .extracting(Server.Received::target)
        .containsExactly("deliver.kontent.ai:443", "preview-deliver.kontent.ai:443");
  }

  @Test
  void followsTheJvmsProxySettings() {
    Map<String, String> settings =
        Map.of(
            "http.proxyHost",
            "127.0.0.1",
            "http.proxyPort",
            "" + plain.url().getPort(),
            "http.nonProxyHosts",
            "");
    settings.forEach(System::setProperty);
    try {
      plain.client().fetch(HELLO);
    } finally {
      settings.keySet().forEach(System::clearProperty);
    }

    assertThat(plain.lastRequest().target())
        .as("only a proxy is sent a whole URL")
        .startsWith("http://");
  }

  private DeliveryClient client(String host, UnaryOperator<DeliveryClientBuilder> settings) {
    return plain.client(
        b -> settings.apply(b.baseUrl(URI.create("https://" + host + ":" + https.httpsPort()))));
  }
}
