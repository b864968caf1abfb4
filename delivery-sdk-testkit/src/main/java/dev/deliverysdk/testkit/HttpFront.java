package dev.deliverysdk.testkit;

import static com.github.tomakehurst.wiremock.http.Fault.CONNECTION_RESET_BY_PEER;

import com.github.tomakehurst.wiremock.WireMockServer;
import com.github.tomakehurst.wiremock.client.ResponseDefinitionBuilder;
import com.github.tomakehurst.wiremock.core.Options;
import com.github.tomakehurst.wiremock.core.WireMockConfiguration;
import com.github.tomakehurst.wiremock.extension.requestfilter.RequestFilterAction;
import com.github.tomakehurst.wiremock.extension.requestfilter.RequestFilterV2;
import com.github.tomakehurst.wiremock.http.Request;
import com.github.tomakehurst.wiremock.http.ResponseDefinition;
import com.github.tomakehurst.wiremock.stubbing.ServeEvent;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** The socket side: a WireMock server on loopback that hands every request to a dispatcher. */
final class HttpFront {
  private static final String LOOPBACK = "127.0.0.1";
  // An answer that is held back occupies a thread. Threads are made only when needed.
  private static final int MAX_THREADS = 1000;

  private final CompletableFuture<Dispatcher> dispatcher = new CompletableFuture<>();
  private int port;
  private @Nullable WireMockServer server;
  private boolean closed;

  /** With port 0, the first start picks a free one and later starts keep it. */
  HttpFront(int port) {
    this.port = port;
  }

  synchronized URI baseUrl() {
    return URI.create("http://" + LOOPBACK + ":" + port);
  }

  /** Requests wait for this, because the content's asset URLs need the port. */
  void serve(Dispatcher ready) {
    dispatcher.complete(ready);
  }

  synchronized void start() {
    if (server != null || closed) {
      return;
    }
    WireMockServer starting = new WireMockServer(options());
    try {
      starting.start();
    } catch (RuntimeException e) {

      throw new IllegalStateException("Cannot listen on " + baseUrl() + ". Is the port in use?", e);
    }
    server = starting;
    port = starting.port();
  }

  /** {@code freeThreads} ends the waits of requests in progress, which would hold up the stop. */
  synchronized void stop(Runnable freeThreads) {
    freeThreads.run();
    if (server != null) {
      server.stop();
      server = null;
      awaitFreePort();
    }
  }

  /** The socket goes on listening until Jetty's selector has let go of it, which may be later. */
  private void awaitFreePort() {
    long giveUpAt = System.nanoTime() + Duration.ofSeconds(2).toNanos();
    while (System.nanoTime() - giveUpAt < 0) {
      try {
        new ServerSocket(port, 1, InetAddress.getAllByName(LOOPBACK)[0]).close();
        return;
      } catch (IOException stillTaken) {
        LockSupport.parkNanos(Duration.ofMillis(5).toNanos());
      }
    }
  }

  /** No later start has any effect. */
  synchronized void retire() {
    closed = true;
    dispatcher.cancel(false);
  }

  private WireMockConfiguration options() {
    return WireMockConfiguration.options()
        .bindAddress(LOOPBACK)
        .port(port)
        .httpServerFactory(LenientJetty::new)
        .containerThreads(MAX_THREADS)
        // The selector accepts: a thread of its own can strand a connection that comes during a
        // stop.
        .jettyAcceptors(0)
        .jettyAcceptQueueSize(MAX_THREADS)
        .http2PlainDisabled(true)
        .gzipDisabled(true)
        .useChunkedTransferEncoding(Options.ChunkedEncodingPolicy.NEVER)
        .extensions(new Adapter())
        // The rest of WireMock stays out: its admin API, the project's own stubs, its JVM-wide
        // settings, and what is slow to start.
        .adminAuthenticator(request -> false)
        .usingFilesUnderDirectory("no-wiremock-stubs")
        .disableOptimizeXmlFactoriesLoading(true)
        .disableStrictHttpHeaders(true)
        .disableRequestJournal()
        .stubRequestLoggingDisabled(true)
        .templatingEnabled(false)
        .extensionScanningEnabled(false)
        .httpClientFactory(
            (options, trustAll, trustedHosts, useSystemProperties) ->
                request -> {
                  throw new IOException("The local Delivery API is no proxy");
                });
  }

  private final class Adapter implements RequestFilterV2 {
    @Override
    public RequestFilterAction filter(Request request, ServeEvent event) {
      Map<String, String> headers = new HashMap<>();
      request
          .getHeaders()
          .all()
          .forEach(header -> headers.put(header.key(), String.join(", ", header.values())));
      ReceivedRequest received =
          new ReceivedRequest(
              request.getMethod().getName(), request.getUrl(), headers, Instant.now());
      return RequestFilterAction.stopWith(definition(dispatcher.join().dispatch(received)));
    }

    private static ResponseDefinition definition(Reply reply) {
      ResponseDefinitionBuilder response = new ResponseDefinitionBuilder();
      if (reply.isReset()) {
        return response.withFault(CONNECTION_RESET_BY_PEER).build();
      }
      reply.headers().forEach(response::withHeader);
      return response.withStatus(reply.status()).withBody(reply.body()).build();
    }

    @Override
    public boolean applyToAdmin() {
      return false;
    }

    @Override
    public boolean applyToStubs() {
      return true;
    }

    @Override
    public String getName() {
      return "local-delivery-api";
    }
  }
}
