package dev.deliverysdk.internal.http;

import dev.deliverysdk.internal.engine.Threads;
import dev.deliverysdk.internal.wire.Environment;
import dev.deliverysdk.internal.wire.Reply;
import dev.deliverysdk.internal.wire.Request;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpHost;
import org.apache.hc.core5.http.HttpRequest;
import org.apache.hc.core5.http.message.BasicHeader;
import org.apache.hc.core5.http.message.BasicHttpRequest;

/** Sends single attempts over a pool of connections. */
public final class Transport implements AutoCloseable {
  /** A test holds this to the version in the POM. */
  private static final String VERSION = "0.1.0";

  /**
   * Being shorter than the usual timeouts, the sweep is always the timer's next task. So arming a
   * timeout never has to wake the timer's thread.
   */
  private static final Duration SWEEP = Duration.ofSeconds(2);

  final TransportSettings settings;
  final Threads threads;
  final Failures failures;
  final Memory memory;

  private final Environment environment;
  private final HttpHost host;
  private final List<Header> commonHeaders = new ArrayList<>();
  private volatile Connections connections;
  private boolean closed;

  public Transport(Environment environment, TransportSettings settings, Threads threads) {
    this.environment = environment;
    this.host = HttpHost.create(environment.baseUrl());
    this.settings = settings;
    this.threads = threads;
    this.failures = new Failures(environment, settings.attemptTimeout());
    this.memory = new Memory(settings.maxResponseBytes());
    this.connections = new Connections(environment, settings, threads);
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
  }

  /**
   * Starts one attempt, without blocking. The future completes on an I/O or timer thread, and fails
   * with a {@code DeliveryException}. Cancelling it abandons the attempt.
   */
  public CompletableFuture<Reply> send(Request request) {
    String target = environment.target(request);
    HttpRequest message = new BasicHttpRequest(request.endpoint().method(), host, target);
    commonHeaders.forEach(message::addHeader);
    request.headers().forEach(header -> message.setHeader(header.name(), header.value()));
    if (connections.broken) {
      restart();
    }
    RoundTrip trip = new RoundTrip(this, connections, message);
    trip.execute();
    return trip.reply();
  }

  @Override
  public synchronized void close() {
    closed = true;
    connections.close();
  }

  private synchronized void restart() {
    Connections old = connections;
    if (old.broken && !closed) {
      connections = new Connections(environment, settings, threads);
      threads.execute(old::close);
    }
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
