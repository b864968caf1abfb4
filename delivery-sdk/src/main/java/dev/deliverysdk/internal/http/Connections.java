package dev.deliverysdk.internal.http;

import dev.deliverysdk.internal.engine.Threads;
import dev.deliverysdk.internal.wire.Environment;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadFactory;
import org.apache.hc.client5.http.impl.async.CloseableHttpAsyncClient;
import org.apache.hc.client5.http.impl.nio.PoolingAsyncClientConnectionManager;
import org.apache.hc.core5.io.CloseMode;
import org.apache.hc.core5.util.TimeValue;

/** A running HttpClient and its pool. */
final class Connections implements AutoCloseable {
  private static final TimeValue SHUTDOWN_PATIENCE = TimeValue.ofSeconds(5);

  final PoolingAsyncClientConnectionManager pool;
  final CloseableHttpAsyncClient http;

  private final List<Thread> ioThreads = new CopyOnWriteArrayList<>();

  /** Set when an I/O thread has died, as any {@code OutOfMemoryError} in the JVM can make it. */
  volatile boolean broken;

  Connections(Environment environment, TransportSettings settings, Threads threads) {
    this.pool = HttpClients.pool(environment, settings);
    ThreadFactory factory = threads.factory("io");
    this.http =
        HttpClients.client(pool, environment, settings, task -> remember(factory.newThread(task)));
    http.start();
  }

  @Override
  public void close() {
    pool.close(CloseMode.IMMEDIATE);
    // Closed under its feet, the reactor logs an error. Only asked to stop, it may sleep on.
    http.initiateShutdown();
    ioThreads.forEach(Thread::interrupt);
    try {
      http.awaitShutdown(SHUTDOWN_PATIENCE);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    http.close(CloseMode.IMMEDIATE);
  }

  private Thread remember(Thread thread) {
    ioThreads.add(thread);
    return thread;
  }
}
