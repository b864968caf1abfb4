package dev.deliverysdk.internal.http;

import static java.util.Objects.requireNonNullElseGet;

import dev.deliverysdk.DeliveryTransportException;
import dev.deliverysdk.internal.engine.Futures;
import dev.deliverysdk.internal.wire.Reply;
import java.io.IOException;
import java.net.InetAddress;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.hc.client5.http.impl.DefaultSchemePortResolver;
import org.apache.hc.client5.http.routing.RoutingSupport;
import org.apache.hc.client5.http.ssl.DefaultClientTlsStrategy;
import org.apache.hc.client5.http.ssl.HttpsSupport;
import org.apache.hc.core5.http.HttpHost;
import org.apache.hc.core5.http.HttpRequest;
import org.apache.hc.core5.http.message.BasicHttpRequest;
import org.apache.hc.core5.io.CloseMode;
import org.apache.hc.core5.reactor.ProtocolIOSession;
import org.apache.hc.core5.reactor.ssl.SSLBufferMode;
import org.apache.hc.core5.ssl.SSLContexts;
import org.jspecify.annotations.Nullable;

/**
 * Makes one connection: looks up the way, connects, tunnels through a proxy, starts TLS and waits
 * for the server's HTTP/2 settings, as far as each applies.
 */
final class Handshake {
  private final HttpHost host;
  private final Sockets sockets;
  private final TransportSettings settings;
  private final CompletableFuture<Session> result = new CompletableFuture<>();

  private interface Step {
    void run() throws IOException;
  }

  private Handshake(HttpHost host, Sockets sockets, TransportSettings settings) {
    this.host = RoutingSupport.normalize(host, DefaultSchemePortResolver.INSTANCE);
    this.sockets = sockets;
    this.settings = settings;
  }

  /** Never blocks or throws. Cancelling the future closes the socket. */
  static CompletableFuture<Session> start(
      HttpHost host, Sockets sockets, TransportSettings settings) {
    Handshake handshake = new Handshake(host, sockets, settings);
    handshake.step(
        () -> {
          sockets.limitTime(handshake.result);
          sockets.lookUp(() -> handshake.step(handshake::lookUp));
        });
    return handshake.result;
  }

  private void lookUp() throws IOException {
    Route route = Route.to(host, settings.proxy());
    connect(
        route,
        List.of(InetAddress.getAllByName(route.firstHop().getHostName())),
        new BasicHttpRequest("CONNECT", host, host.toHostString()));
  }

  private void connect(Route route, List<InetAddress> addresses, HttpRequest tunnelRequest) {
    CompletableFuture<ProtocolIOSession> connected = new CompletableFuture<>();
    Futures.whenDone(result, () -> connected.cancel(false));
    Futures.whenDone(
        connected,
        io -> {
          Futures.whenDone(result, session -> {}, failure -> io.close(CloseMode.IMMEDIATE));
          if (!Route.isSecure(host)) {
            finish(io, route, null);
          } else if (route.proxy() == null) {
            step(() -> startTls(io));
          } else {
            step(() -> tunnel(io, route, addresses, tunnelRequest));
          }
        },
        this::fail);
    sockets.race(route.firstHop(), addresses, connected);
  }

  private void tunnel(
      ProtocolIOSession io, Route route, List<InetAddress> addresses, HttpRequest request) {
    Exchange exchange = new Exchange(route.address(request), null, settings.maxResponseBytes());
    Futures.whenDone(
        exchange.reply,
        reply -> {
          if (reply.isSuccess()) {
            step(() -> startTls(io));
            return;
          }
          // Many proxies hang up after a challenge, so the answer gets a new socket.
          io.close(CloseMode.IMMEDIATE);
          Futures.whenDone(
              sockets.logIn(route, request, reply),
              loggedIn ->
                  step(
                      loggedIn
                          ? () -> connect(route, addresses, request)
                          : () -> fail(refusal(reply))),
              this::fail);
        },
        this::fail);
    exchange.start(io);
  }

  private void startTls(ProtocolIOSession io) {
    new DefaultClientTlsStrategy(
            requireNonNullElseGet(settings.sslContext(), SSLContexts::createSystemDefault),
            HttpsSupport.getSystemProtocols(),
            HttpsSupport.getSystemCipherSuits(),
            SSLBufferMode.STATIC,
            HttpsSupport.getDefaultHostnameVerifier())
        .upgrade(io, host, null, null, new Outcome<>(tls -> step(() -> onTls(io)), this::fail));
  }

  /** From here on, a proxy only passes bytes along. */
  private void onTls(ProtocolIOSession io) {
    if ("h2".equals(io.getTlsDetails().getApplicationProtocol())) {
      Http2State http2 = sockets.switchToHttp2(io);
      Futures.whenDone(http2.ready, ready -> finish(io, Route.direct(host), http2), this::fail);
    } else {
      finish(io, Route.direct(host), null);
    }
  }

  private void finish(ProtocolIOSession io, Route route, @Nullable Http2State http2) {
    result.complete(new Session(io, route, http2));
  }

  /** An {@code Error} counts too: it is how the JVM says that no thread can be started. */
  private void step(Step step) {
    try {
      if (!result.isDone()) {
        step.run();
      }
    } catch (IOException | RuntimeException | Error e) {
      fail(e);
    }
  }

  private void fail(Throwable failure) {
    result.completeExceptionally(failure);
  }

  private static DeliveryTransportException refusal(Reply reply) {
    return new DeliveryTransportException(
        "The proxy refused to connect: HTTP " + reply.status(), reply.status() >= 500, null);
  }
}
