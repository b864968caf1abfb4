package dev.deliverysdk.testkit;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.Collections;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import wiremock.org.eclipse.jetty.util.IO;

/**
 * A listening socket that can go down like a crashed server. Jetty's own can't: while it stops, it
 * answers some requests with 503 and leaves some connections hanging.
 */
final class Listener {
  private static final Duration PAUSE_AFTER_FAILURE = Duration.ofMillis(10);

  private final ServerSocketChannel socket;
  private final LenientJetty server;
  private final CompletableFuture<Void> accepting;
  // Weak, because Jetty closes connections without telling us.
  private final Set<SocketChannel> accepted = Collections.newSetFromMap(new WeakHashMap<>());

  Listener(InetSocketAddress address, int backlog, LenientJetty server) throws IOException {
    this.server = server;
    socket = ServerSocketChannel.open();
    try {
      socket.bind(address, backlog);
    } catch (IOException e) {
      socket.close();
      throw e;
    }
    accepting =
        CompletableFuture.runAsync(
            this::acceptUntilClosed, task -> new Thread(task, "local-delivery-api").start());
  }

  int port() {
    return socket.socket().getLocalPort();
  }

  /** When this returns, the port is free and every connection has been dropped. */
  void close() {
    IO.close(socket);
    accepting.join();
    accepted.forEach(IO::close);
    server.forgetConnections();
  }

  private void acceptUntilClosed() {
    while (socket.isOpen()) {
      try {
        SocketChannel connection = socket.accept();
        accepted.add(connection);
        server.serve(connection);
      } catch (IOException closedOrOutOfDescriptors) {
        LockSupport.parkNanos(PAUSE_AFTER_FAILURE.toNanos());
      }
    }
  }
}
