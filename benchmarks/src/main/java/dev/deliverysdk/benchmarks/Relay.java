package dev.deliverysdk.benchmarks;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/**
 * Puts distance before a loopback port: bytes take half a round trip each way, and connecting takes
 * a whole one. It does not limit bandwidth.
 */
final class Relay implements AutoCloseable {
  private final ServerSocket listener = new ServerSocket(0, 4096, InetAddress.getLoopbackAddress());
  private final AtomicInteger connectionsEver = new AtomicInteger();
  private final AtomicInteger connectionsOpen = new AtomicInteger();
  private final long roundTrip;

  /** No bytes mean the end. */
  private record Packet(ByteBuffer bytes, long due) {}

  Relay(int targetPort, Duration roundTrip) throws IOException {
    this.roundTrip = roundTrip.toNanos();
    Loopback.spawn(
        () -> {
          while (true) {
            Socket client = listener.accept();
            connectionsEver.incrementAndGet();
            connectionsOpen.incrementAndGet();
            long connectedAt = System.nanoTime() + this.roundTrip;
            Socket server = new Socket(InetAddress.getLoopbackAddress(), targetPort);
            carry(client, server, connectedAt, connectionsOpen::decrementAndGet);
            carry(server, client, connectedAt, () -> {});
          }
        });
  }

  int port() {
    return listener.getLocalPort();
  }

  int connectionsEver() {
    return connectionsEver.get();
  }

  int connectionsOpen() {
    return connectionsOpen.get();
  }

  /** Connections end with either of their sides. */
  @Override
  public void close() throws IOException {
    listener.close();
  }

  private void carry(Socket from, Socket to, long connectedAt, Runnable onEnd) throws IOException {
    to.setTcpNoDelay(true);
    BlockingQueue<Packet> underWay = new LinkedBlockingQueue<>();
    Loopback.spawn(
        () -> {
          try {
            byte[] buffer = new byte[64 * 1024];
            for (int count; (count = from.getInputStream().read(buffer)) > 0; ) {
              long sentAt = Math.max(System.nanoTime(), connectedAt);
              underWay.add(
                  new Packet(
                      ByteBuffer.wrap(Arrays.copyOf(buffer, count)), sentAt + roundTrip / 2));
            }
            return from;
          } finally {
            underWay.add(new Packet(ByteBuffer.allocate(0), 0));
            onEnd.run();
          }
        });
    Loopback.spawn(
        () -> {
          try (to) {
            for (Packet packet = underWay.take();
                packet.bytes().hasRemaining();
                packet = underWay.take()) {
              while (System.nanoTime() < packet.due()) {
                LockSupport.parkNanos(packet.due() - System.nanoTime());
              }
              to.getOutputStream().write(packet.bytes().array());
            }
          }
          return to;
        });
  }
}
