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
import dev.deliverysdk.support.Content;
import dev.deliverysdk.support.Logs;
import dev.deliverysdk.support.Note;
import dev.deliverysdk.support.Server;
import dev.deliverysdk.support.Tls;
import java.io.IOException;
import java.net.Authenticator;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.PasswordAuthentication;
import java.net.ProxySelector;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TlsAndProxyTest {
  private static final Query<Note> HELLO = Query.item("hello", Note.class);
  private static final String KEY = "ew0K.eyJ-very_secret.c2ln";

  private static WireMockServer https;

  @AutoClose private final Server plain = new Server();

  @BeforeAll
  static void startHttps() {
    https =
        new WireMockServer(
            options()
                .bindAddress("127.0.0.1")
                .httpDisabled(true)
                .dynamicHttpsPort()
                .keystoreType("PKCS12")
                .keystorePath(Tls.KEYS.toString())
                .keystorePassword(Tls.PASSWORD)
                .keyManagerPassword(Tls.PASSWORD));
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
    assertThat(client("127.0.0.1", b -> b.sslContext(Tls.CONTEXT).secureApiKey(KEY)).fetch(HELLO))
        .isEqualTo(new Note("hello"));

    await().until(() -> https.getAllServeEvents().size() == 1);
    assertThat(https.getAllServeEvents().get(0).getRequest().getProtocol()).isEqualTo("HTTP/2.0");
  }

  @Test
  void aBurstOfZippedRepliesFromARealServerArrivesWhole() {
    DeliveryClient client =
        client("127.0.0.1", b -> b.sslContext(Tls.CONTEXT).attemptTimeout(Duration.ofMinutes(1)));

    assertThat(Stream.generate(() -> client.fetchAsync(HELLO.withResponse())).limit(30).toList())
        .extracting(CompletableFuture::join)
        .allSatisfy(
            response -> {
              assertThat(response.value()).isEqualTo(new Note("hello"));
              assertThat(response.attempts()).isEqualTo(1);
              assertThat(response.header("content-encoding")).contains("gzip");
            });
  }

  @Test
  void aServerThatHangsUpInTheHandshakeFailsTheAttemptAtOnce() throws IOException {
    try (ServerSocket listener = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
      CompletableFuture<Note> call =
          plain
              .client(
                  b ->
                      b.baseUrl(URI.create("https://127.0.0.1:" + listener.getLocalPort()))
                          .retryPolicy(DeliveryRetryPolicy.none()))
              .fetchAsync(HELLO);
      try (Socket socket = listener.accept()) {
        socket.shutdownOutput();

        assertThatThrownBy(call::join).hasCauseInstanceOf(DeliveryTransportException.class);
      }
    }
  }

  @Test
  void anUntrustedCertificateOrAWrongHostNameIsNotRetried() {
    for (DeliveryClient client :
        List.of(client("127.0.0.1", b -> b), client("localhost", b -> b.sslContext(Tls.CONTEXT)))) {
      assertThatThrownBy(() -> client.fetch(HELLO))
          .isInstanceOf(DeliveryTransportException.class)
          .hasMessageContainingAll("certificate is not trusted", "1 attempt: not retryable");
    }
  }

  @Test
  void evenDebugLogsHoldNoKey() {
    try (Logs logs = new Logs("org.apache.hc")) {
      client("127.0.0.1", b -> b.sslContext(Tls.CONTEXT).secureApiKey(KEY)).fetch(HELLO);
      plain.client(b -> b.secureApiKey(KEY)).fetch(HELLO);

      assertThat(plain.lastRequest().headers()).containsEntry("authorization", "Bearer " + KEY);
      assertThat(logs.lines()).isNotEmpty().noneMatch(line -> line.contains("very_secret"));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "HTTP/1.1 200 OK",
        "HTTP/1.0 200 Connection established",
        "HTTP/1.1 200 OK\r\nConnection: close",
        "HTTP/1.1 200 OK\r\nProxy-Connection: close\r\nContent-Length: 0",
        "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked"
      })
  void tunnelsThroughAProxy(String acceptance) {
    plain.answer(tunnel(acceptance));

    assertThat(
            client("127.0.0.1", b -> b.sslContext(Tls.CONTEXT).secureApiKey(KEY).proxy(proxy()))
                .fetch(HELLO))
        .isEqualTo(new Note("hello"));
    assertThat(plain.lastRequest().method()).isEqualTo("CONNECT");
    assertThat(plain.lastRequest().headers()).doesNotContainKey("authorization");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Basic realm="office"                 | Basic YW5uOnNlc2FtZQ==
          Digest realm="office", nonce="12345" | Digest username="ann"
          """)
  void theJvmsCredentialsAnswerAProxyButNotTheApi(String challenge, String login) {
    Answer challenged = Answer.status(407, "Who?", "Proxy-Authenticate: " + challenge);
    Authenticator.setDefault(
        new Authenticator() {
          @Override
          protected PasswordAuthentication getPasswordAuthentication() {
            return new PasswordAuthentication("ann", "sesame".toCharArray());
          }
        });
    try {
      plain.answer(challenged, tunnel("HTTP/1.1 200 OK"));
      client("127.0.0.1", b -> b.sslContext(Tls.CONTEXT).proxy(proxy())).fetch(HELLO);
      assertThat(plain.lastRequest().headers().get("proxy-authorization")).startsWith(login);

      plain.answer(challenged, Answer.note("hello"));
      plain.client(b -> b.proxy(proxy())).fetch(HELLO);
      assertThat(plain.lastRequest().headers().get("proxy-authorization")).startsWith(login);

      plain.answer(challenged);
      assertThatThrownBy(() -> client("127.0.0.1", b -> b.proxy(proxy())).fetch(HELLO))
          .hasMessageStartingWith("The proxy refused to connect: HTTP 407");
      assertThatThrownBy(() -> plain.client().fetch(HELLO)).hasMessageStartingWith("HTTP 407");
      assertThat(plain.lastRequest().headers()).doesNotContainKey("proxy-authorization");
      assertThat(plain.requests()).hasSize(7);
    } finally {
      Authenticator.setDefault(null);
    }
  }

  @Test
  void anAuthenticatorRunsOffTheIoThreadAndWhatItThrowsEndsTheAttempt() {
    plain.answer(Answer.status(407, "Who?", "Proxy-Authenticate: Basic realm=\"office\""));
    UnaryOperator<DeliveryClientBuilder> proxied =
        b -> b.proxy(proxy()).retryPolicy(DeliveryRetryPolicy.none());
    Authenticator.setDefault(
        new Authenticator() {
          @Override
          protected PasswordAuthentication getPasswordAuthentication() {
            throw new IllegalStateException(Thread.currentThread().getName());
          }
        });
    try {
      for (DeliveryClient client : List.of(plain.client(proxied), client("127.0.0.1", proxied))) {
        assertThatThrownBy(() -> client.fetch(HELLO))
            .cause()
            .isInstanceOf(IllegalStateException.class)
            .hasMessageStartingWith("delivery-dns");
      }
    } finally {
      Authenticator.setDefault(null);
    }
  }

  @Test
  void aSocksProxyIsRefusedAndNotBypassed() {
    Map<String, String> settings =
        Map.of(
            "socksProxyHost",
            "127.0.0.1",
            "socksProxyPort",
            "" + plain.url().getPort(),
            "http.nonProxyHosts",
            "");
    settings.forEach(System::setProperty);
    try {
      assertThatThrownBy(() -> plain.client().fetch(HELLO))
          .isInstanceOf(DeliveryTransportException.class)
          .hasMessageContainingAll("SOCKS", "1 attempt: not retryable");
      assertThat(plain.connectionsEver()).isZero();

      assertThat(plain.client(b -> b.proxy(ProxySelector.of(null))).fetch(HELLO))
          .isEqualTo(new Note("hello"));
    } finally {
      settings.keySet().forEach(System::clearProperty);
    }
  }

  @Test
  void eachKeyChoosesItsHost() {
    plain.answer(Answer.status(403, ""));
    Supplier<DeliveryClientBuilder> builder =
        () ->
            DeliveryClient.builder()
                .environmentId(Server.ENVIRONMENT)
                .proxy(proxy())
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

  private ProxySelector proxy() {
    return ProxySelector.of(
        new InetSocketAddress(InetAddress.getLoopbackAddress(), plain.url().getPort()));
  }

  private static Answer tunnel(String acceptance) {
    return (request, socket) -> {
      try (Socket target = new Socket(InetAddress.getLoopbackAddress(), https.httpsPort())) {
        socket.getOutputStream().write((acceptance + "\r\n\r\n").getBytes(UTF_8));
        new Thread(
                new FutureTask<>(
                    () -> target.getInputStream().transferTo(socket.getOutputStream())))
            .start();
        socket.getInputStream().transferTo(target.getOutputStream());
        return false;
      }
    };
  }

  private DeliveryClient client(String host, UnaryOperator<DeliveryClientBuilder> settings) {
    return plain.client(
        b -> settings.apply(b.baseUrl(URI.create("https://" + host + ":" + https.httpsPort()))));
  }
}
