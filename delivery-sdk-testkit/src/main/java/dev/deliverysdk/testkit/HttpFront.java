package dev.deliverysdk.testkit;

import static com.github.tomakehurst.wiremock.http.Fault.CONNECTION_RESET_BY_PEER;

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
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The socket side: a WireMock server on loopback that hands every request to a dispatcher. */
final class HttpFront {
  private static final String LOOPBACK = "127.0.0.1";
  // An answer that is held back occupies a thread. Threads are made only when needed.
  private static final int MAX_THREADS = 1000;

  private final CompletableFuture<Dispatcher> dispatcher = new CompletableFuture<>();
  private final LenientJetty server;
  private int port;
  private @Nullable Listener listener;
  private boolean closed;

  /** With port 0, the first {@link #listen} picks a free one and later ones keep it. */
  HttpFront(int port) {
    this.port = port;
    server = new LenientJetty(options());
    server.start();
  }

  synchronized URI baseUrl() {
    return URI.create("http://" + LOOPBACK + ":" + port);
  }

  /** Requests wait for this, because the content's asset URLs need the port. */
  void serve(Dispatcher ready) {
    dispatcher.complete(ready);
  }

  synchronized void listen() {
    if (listener != null || closed) {
      return;
    }
    try {
      listener =
          new Listener(
              new InetSocketAddress(InetAddress.getAllByName(LOOPBACK)[0], port),
              MAX_THREADS,
              server);
    } catch (IOException e) {
      throw new IllegalStateException("Cannot listen on " + baseUrl() + ". Is the port in use?", e);
    }
    port = listener.port();
  }

  synchronized boolean isDown() {
    return listener == null;
  }

  synchronized void goDown() {
    if (listener != null) {
      listener.close();
      listener = null;
    }
  }

  /** {@code freeThreads} ends the waits of requests in progress, which would hold up the stop. */
  synchronized void close(Runnable freeThreads) {
    closed = true;
    goDown();
    dispatcher.cancel(false);
    freeThreads.run();
    server.stop();
  }

  private WireMockConfiguration options() {
    return WireMockConfiguration.options()
        .bindAddress(LOOPBACK)
        .dynamicPort()
        .containerThreads(MAX_THREADS)
        .jettyAcceptors(0)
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
