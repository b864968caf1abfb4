package dev.deliverysdk.testkit;

import com.github.tomakehurst.wiremock.core.Options;
import com.github.tomakehurst.wiremock.http.AdminRequestHandler;
import com.github.tomakehurst.wiremock.http.StubRequestHandler;
import com.github.tomakehurst.wiremock.jetty11.Jetty11HttpServer;
import wiremock.org.eclipse.jetty.http.HttpURI;
import wiremock.org.eclipse.jetty.server.HttpConnectionFactory;
import wiremock.org.eclipse.jetty.server.Request;

/**
 * WireMock's server, made to accept a query such as {@code title=100%}. The vendor's JavaScript SDK
 * sends values unescaped, and WireMock would answer 500 before any filter saw the request.
 */
final class LenientJetty extends Jetty11HttpServer {
  LenientJetty(Options options, AdminRequestHandler admin, StubRequestHandler stubs) {
    super(options, admin, stubs);
    httpConnector
        .getConnectionFactory(HttpConnectionFactory.class)
        .getHttpConfiguration()
        .addCustomizer((connector, configuration, request) -> repairQuery(request));
  }

  private static void repairQuery(Request request) {
    HttpURI uri = request.getHttpURI();
    if (uri.getQuery() != null) {
      request.setHttpURI(HttpURI.build(uri).query(Urls.escapeStrayPercents(uri.getQuery())));
    }
  }
}
