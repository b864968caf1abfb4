package dev.deliverysdk.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Receives a known response on a bare socket and only tokenises it, keeping no value. */
final class Floor {
  private static final byte[] REQUEST = "GET / HTTP/1.1\r\n\r\n".getBytes(UTF_8);

  private final JsonFactory factory = new JsonFactory();
  private final Queue<Socket> idle = new ConcurrentLinkedQueue<>();
  private final URI server;
  private final int responseBytes;
  private final int bodyBytes;

  Floor(URI server, String body) {
    this.server = server;
    this.responseBytes = Loopback.response(200, body).length;
    this.bodyBytes = body.getBytes(UTF_8).length;
  }

  int tokens() throws IOException {
    Socket pooled = idle.poll();
    Socket socket = pooled != null ? pooled : new Socket(server.getHost(), server.getPort());
    socket.getOutputStream().write(REQUEST);
    byte[] response = new byte[responseBytes];
    socket.getInputStream().readNBytes(response, 0, responseBytes);
    idle.add(socket);
    int tokens = 0;
    try (JsonParser json = factory.createParser(response, responseBytes - bodyBytes, bodyBytes)) {
      while (json.nextToken() != null) {
        tokens++;
      }
    }
    return tokens;
  }
}
