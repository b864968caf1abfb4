package dev.deliverysdk.internal.http;

import dev.deliverysdk.internal.threads.Threads;
import dev.deliverysdk.internal.wire.Environment;
import org.apache.hc.client5.http.impl.async.CloseableHttpAsyncClient;
import org.apache.hc.client5.http.impl.nio.PoolingAsyncClientConnectionManager;
import org.apache.hc.core5.io.CloseMode;
import org.apache.hc.core5.util.TimeValue;

/** A running HttpClient and its pool. */
final class Connections implements AutoCloseable {
  private static final TimeValue SHUTDOWN_PATIENCE = TimeValue.ofMilliseconds(500);

  final PoolingAsyncClientConnectionManager pool;
  final CloseableHttpAsyncClient http;

  /** Set when an I/O thread has died, as any {@code OutOfMemoryError} in the JVM can make it. */
  volatile boolean broken;

  Connections(Environment environment, TransportSettings settings, Threads threads) {
    this.pool = HttpClients.pool(environment, settings);
    this.http = HttpClients.client(pool, environment, settings, threads.factory("io"));
    http.start();
  }

  @Override
  public void close() {
    pool.close(CloseMode.IMMEDIATE);
    // Given a moment the reactor stops by itself; closed under its feet, it logs an error.
    http.initiateShutdown();
    try {
      http.awaitShutdown(SHUTDOWN_PATIENCE);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    http.close(CloseMode.IMMEDIATE);
  }
}
