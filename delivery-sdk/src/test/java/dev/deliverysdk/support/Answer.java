package dev.deliverysdk.support;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import java.util.function.Function;
import java.util.stream.Stream;

/** What a {@link Server} does with one request. */
public interface Answer {
  /** Returns whether the connection stays open. */
  boolean send(Server.Received request, Socket socket) throws IOException, InterruptedException;

  static Answer json(String body, String... headers) {
    return status(200, body, headers);
  }

  static Answer note(String codename) {
    return json(Content.single(Content.note(codename)));
  }

  static Answer status(int status, String body, String... headers) {
    return bytes(status, body.getBytes(UTF_8), headers);
  }

  static Answer throttled(String retryAfter) {
    return status(429, Content.error(10000, "Slow down."), "Retry-After: " + retryAfter);
  }

  static Answer bytes(int status, byte[] body, String... headers) {
    String head =
        "HTTP/1.1 "
            + status
            + " Status\r\nContent-Length: "
            + body.length
            + "\r\n"
            + Stream.of(headers).map(header -> header + "\r\n").collect(joining())
            + "\r\n";
    return (request, socket) -> {
      socket.getOutputStream().write(head.getBytes(ISO_8859_1));
      socket.getOutputStream().write(body);
      return true;
    };
  }

  /** Writes the text as it is, and closes the connection. */
  static Answer raw(String text) {
    return (request, socket) -> {
      socket.getOutputStream().write(text.getBytes(UTF_8));
      return false;
    };
  }

  static Answer reset() {
    return (request, socket) -> {
      socket.setSoLinger(true, 0);
      return false;
    };
  }

  /** Starts a body and sends no more, until the client closes the connection. */
  static Answer stall() {
    return (request, socket) ->
        raw("HTTP/1.1 200 OK\r\nContent-Length: 999\r\n\r\n{").send(request, socket)
            || socket.getInputStream().read() >= 0;
  }

  static Answer depending(Function<Server.Received, Answer> choice) {
    return (request, socket) -> choice.apply(request).send(request, socket);
  }

  default Answer after(Duration delay) {
    return (request, socket) -> {
      Thread.sleep(delay.toMillis());
      return send(request, socket);
    };
  }
}
