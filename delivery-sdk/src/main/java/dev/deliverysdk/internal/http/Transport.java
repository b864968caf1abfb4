package dev.deliverysdk.internal.http;

import dev.deliverysdk.internal.engine.Futures;
import dev.deliverysdk.internal.engine.Threads;
import dev.deliverysdk.internal.wire.Environment;
import dev.deliverysdk.internal.wire.Reply;
import dev.deliverysdk.internal.wire.Request;
import java.net.SocketTimeoutException;
import java.util.concurrent.CompletableFuture;
import org.apache.hc.core5.http.HttpHost;
import org.apache.hc.core5.http.HttpRequest;
import org.apache.hc.core5.http.message.BasicHttpRequest;

/** Sends single attempts. */
public final class Transport implements AutoCloseable {
  /** A test holds this to the version in the POM. */
  private static final String VERSION = "0.2.0";

  private final Environment environment;
  private final TransportSettings settings;
  private final Threads threads;
  private final HttpHost host;
  private final Failures failures;
  private final Sockets sockets;
  private final ConnectionPool pool;

  public Transport(Environment environment, TransportSettings settings, Threads threads) {
    this.environment = environment;
    this.settings = settings;
    this.threads = threads;
    this.host = HttpHost.create(environment.baseUrl());
    this.failures = new Failures(environment, settings.attemptTimeout());
    this.sockets = new Sockets(settings, threads);
    this.pool = new ConnectionPool(host, sockets, settings, threads);
  }

  /**
   * Starts one attempt, without blocking. The future completes on any thread, and fails with a
   * {@code DeliveryException}. Cancelling it abandons the attempt.
   */
  public CompletableFuture<Reply> send(Request request) {
    HttpRequest message = toHttp(request);
    CompletableFuture<Reply> attempt = new CompletableFuture<>();
    CompletableFuture<Reply> result = new CompletableFuture<>();
    threads.unlessDone(
        attempt,
        settings.attemptTimeout().toNanos(),
        () -> attempt.completeExceptionally(new SocketTimeoutException()));
    Futures.whenDone(attempt, result::complete, e -> result.completeExceptionally(failures.of(e)));
    Futures.whenDone(result, () -> attempt.cancel(false));
    pool.send(message, attempt);
    return result;
  }

  /** Fails the attempts that are under way, and all later ones. */
  @Override
  public void close() {
    pool.close();
    sockets.close();
  }

  private HttpRequest toHttp(Request request) {
    String method = request.endpoint().method();
    HttpRequest message = new BasicHttpRequest(method, host, environment.target(request));
    message.addHeader("accept", "application/json");
    message.addHeader("accept-encoding", "gzip");
    message.addHeader("user-agent", "delivery-sdk/" + VERSION);
    message.addHeader("x-kc-sdkid", "maven;dev.deliverysdk:delivery-sdk;" + VERSION);
    environment.headers().forEach(header -> message.setHeader(header.name(), header.value()));
    request.headers().forEach(header -> message.setHeader(header.name(), header.value()));
    if (method.equals("POST")) {
      message.setHeader("content-length", "0");
    }
    String key = environment.apiKey();
    if (key != null) {
      message.setHeader("authorization", "Bearer " + key);
    }
    return message;
  }
}
