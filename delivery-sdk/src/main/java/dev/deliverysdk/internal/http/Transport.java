package dev.deliverysdk.internal.http;

import dev.deliverysdk.internal.threads.Threads;
import dev.deliverysdk.internal.wire.Environment;
import dev.deliverysdk.internal.wire.Reply;
import dev.deliverysdk.internal.wire.Request;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.hc.client5.http.impl.async.CloseableHttpAsyncClient;
import org.apache.hc.client5.http.impl.nio.PoolingAsyncClientConnectionManager;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpHost;
import org.apache.hc.core5.http.HttpRequest;
import org.apache.hc.core5.http.message.BasicHeader;
import org.apache.hc.core5.http.message.BasicHttpRequest;
import org.apache.hc.core5.io.CloseMode;
import org.apache.hc.core5.util.TimeValue;

/** Sends single attempts over a pool of connections. */
public final class Transport implements AutoCloseable {
  private static final String VERSION = "0.1.0";

  /**
   * Being shorter than the usual timeouts, the sweep is always the timer's next task. So arming a
   * timeout never has to wake the timer's thread.
   */
  private static final long SWEEP_SECONDS = 2;

  private static final long SHUTDOWN_MILLIS = 500;

  private final HttpHost host;
  private final List<Header> commonHeaders = new ArrayList<>();
  private final TransportSettings settings;
  private final Threads threads;
  private final Failures failures;
  private final PoolingAsyncClientConnectionManager pool;
  private final CloseableHttpAsyncClient http;

  public Transport(Environment environment, TransportSettings settings, Threads threads) {
    this.host = HttpHost.create(environment.baseUrl());
    this.settings = settings;
    this.threads = threads;
    this.failures = new Failures(environment, settings.attemptTimeout());
    this.pool = HttpClients.pool(environment, settings);
    this.http = HttpClients.client(pool, environment, settings, threads.factory("io"));
    Map<String, String> headers = new LinkedHashMap<>();
    headers.put("accept", "application/json");
    headers.put("accept-encoding", "gzip");
    headers.put("user-agent", "delivery-sdk/" + VERSION);
    headers.put("x-kc-sdkid", "maven;dev.deliverysdk:delivery-sdk;" + VERSION);
    environment.headers().forEach(header -> headers.put(header.name(), header.value()));
    headers.forEach((name, value) -> commonHeaders.add(new BasicHeader(name, value)));
    if (environment.apiKey() != null) {
      commonHeaders.add(new Authorization(environment.apiKey()));
    }
    http.start();
    threads.every(Duration.ofSeconds(SWEEP_SECONDS), pool::closeExpired);
  }

  /**
   * Makes one attempt. The future completes on an I/O or timer thread, and fails with a {@link
   * DeliveryException}. Cancelling it frees the socket.
   */
  public CompletableFuture<Reply> send(Request request, String target) {
    HttpRequest message = new BasicHttpRequest(request.endpoint().method(), host, target);
    commonHeaders.forEach(message::addHeader);
    request.headers().forEach(header -> message.setHeader(header.name(), header.value()));
    return new RoundTrip(http, message, settings, threads, failures).start();
  }

  @Override
  public void close() {
    pool.close(CloseMode.IMMEDIATE);
    // Given a moment the reactor stops by itself; closed under its feet, it logs an error.
    http.initiateShutdown();
    try {
      http.awaitShutdown(TimeValue.ofMilliseconds(SHUTDOWN_MILLIS));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    http.close(CloseMode.IMMEDIATE);
  }

  /** HttpClient's debug log prints each header's {@code toString}. */
  private static final class Authorization extends BasicHeader {
    private static final long serialVersionUID = 1L;

    Authorization(String key) {
      super("Authorization", "Bearer " + key, true);
    }

    @Override
    public String toString() {
      return "Authorization: [key]";
    }
  }
}
