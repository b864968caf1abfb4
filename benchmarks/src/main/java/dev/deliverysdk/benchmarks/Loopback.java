package dev.deliverysdk.benchmarks;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.DeliveryClientBuilder;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.ByteBuffer;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;

/** The least that an HTTP server can do, so that what is measured is the client. */
final class Loopback implements AutoCloseable {
  static final String ENVIRONMENT = "11111111-2222-3333-4444-555555555555";

  private final ServerSocket listener = new ServerSocket(0, 4096, InetAddress.getLoopbackAddress());
  private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
  private final Handler handler;

  interface Handler {
    /** Answers a request, given as its line and headers. Closing the socket ends the connection. */
    void answer(String request, Socket socket) throws IOException, InterruptedException;
  }

  Loopback(Handler handler) throws IOException {
    this.handler = handler;
    spawn(
        () -> {
          while (true) {
            Socket socket = listener.accept();
            sockets.add(socket);
            spawn(() -> serve(socket));
          }
        });
  }

  static Loopback serving(String json) throws IOException {
    return serving(response(200, json));
  }

  static Loopback serving(byte[] response) throws IOException {
    return new Loopback((request, socket) -> socket.getOutputStream().write(response));
  }

  static byte[] response(int status, String body, String... headers) {
    return response(status, body.getBytes(UTF_8), headers);
  }

  static byte[] response(int status, byte[] body, String... headers) {
    String extra = Stream.of(headers).map(header -> header + "\r\n").collect(joining());
    byte[] head =
        ("HTTP/1.1 "
                + status
                + " Status\r\nContent-Type: application/json\r\nContent-Length: "
                + body.length
                + "\r\n"
                + extra
                + "\r\n")
            .getBytes(UTF_8);
    return ByteBuffer.allocate(head.length + body.length).put(head).put(body).array();
  }

  /** The smallest response for one item. */
  static byte[] item(String codename) {
    return response(
        200,
        "{\"item\":{\"system\":{\"codename\":\""
            + codename
            + "\"},\"elements\":{}},\"modular_content\":{}}");
  }

  URI url() {
    return URI.create("http://127.0.0.1:" + listener.getLocalPort());
  }

  DeliveryClientBuilder client() {
    return DeliveryClient.builder().environmentId(ENVIRONMENT).baseUrl(url());
  }

  int openConnections() {
    return sockets.size();
  }

  @Override
  public void close() throws IOException {
    listener.close();
    for (Socket socket : sockets) {
      socket.close();
    }
  }

  private int serve(Socket socket) throws IOException, InterruptedException {
    try (socket) {
      socket.setTcpNoDelay(true);
      byte[] buffer = new byte[4096];
      int length = 0;
      for (int count;
          (count = socket.getInputStream().read(buffer, length, buffer.length - length)) > 0; ) {
        length += count;
        if (length > 3 && buffer[length - 1] == '\n' && buffer[length - 3] == '\n') {
          handler.answer(new String(buffer, 0, length, ISO_8859_1), socket);
          length = 0;
        }
      }
      return length;
    } finally {
      sockets.remove(socket);
    }
  }

  /** The task keeps what it throws: a closed socket is how each of these threads ends. */
  static void spawn(Callable<?> task) {
    Thread thread = new Thread(new FutureTask<>(task), "loopback");
    thread.setDaemon(true);
    thread.start();
  }
}
