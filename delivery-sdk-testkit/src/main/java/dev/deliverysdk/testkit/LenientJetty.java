package dev.deliverysdk.testkit;

import com.github.tomakehurst.wiremock.core.Options;
import com.github.tomakehurst.wiremock.core.WireMockApp;
import com.github.tomakehurst.wiremock.jetty11.Jetty11HttpServer;
import java.io.IOException;
import java.net.StandardSocketOptions;
import java.nio.channels.SocketChannel;
import java.util.concurrent.CompletableFuture;
import wiremock.org.eclipse.jetty.http.HttpURI;
import wiremock.org.eclipse.jetty.io.EndPoint;
import wiremock.org.eclipse.jetty.server.HttpConnectionFactory;
import wiremock.org.eclipse.jetty.server.Request;

/** WireMock's server, made to serve a {@link Listener}'s connections and to read sloppy queries. */
final class LenientJetty extends Jetty11HttpServer {
  LenientJetty(Options options) {
    // Only the admin API, which is off, would need a container.
    this(options, new WireMockApp(options, null));
  }

  private LenientJetty(Options options, WireMockApp app) {
    super(options, app.buildAdminRequestHandler(), app.buildStubRequestHandler());
    httpConnector
        .getConnectionFactory(HttpConnectionFactory.class)
        .getHttpConfiguration()
        .addCustomizer((connector, configuration, request) -> repairQuery(request));
  }

  @Override
  public void start() {
    ignoringInterrupt(super::start);
    httpConnector.close(); // WireMock insists on a port of its own.
  }

  @Override
  public void stop() {
    ignoringInterrupt(super::stop);
  }

  void serve(SocketChannel connection) throws IOException {
    connection.setOption(StandardSocketOptions.TCP_NODELAY, true).configureBlocking(false);
    httpConnector.getSelectorManager().accept(connection);
  }

  void forgetConnections() {
    httpConnector.getConnectedEndPoints().forEach(EndPoint::close);
  }

  /**
   * The vendor's JavaScript SDK sends a value such as {@code title=100%} unescaped, and WireMock
   * would answer 500 before any filter saw the request.
   */
  private static void repairQuery(Request request) {
    HttpURI uri = request.getHttpURI();
    if (uri.getQuery() != null) {
      request.setHttpURI(HttpURI.build(uri).query(Urls.escapeStrayPercents(uri.getQuery())));
    }
  }

  /** A test that timed out has its interrupt set. Jetty would give up half way and leak threads. */
  private static void ignoringInterrupt(Runnable step) {
    CompletableFuture.runAsync(step, task -> new Thread(task).start()).join();
  }
}
