package dev.deliverysdk.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLServerSocket;
import javax.net.ssl.SSLSocket;

/**
 * Ends its first HTTP/2 stream cleanly after half of the body, and later ones after all of it. It
 * writes its own frames, since a real server would reset such a stream.
 */
public final class Http2Server implements AutoCloseable {
  private static final int PREFACE_BYTES = 24;
  private static final int DATA = 0;
  private static final int HEADERS = 1;
  private static final int SETTINGS = 4;
  private static final int END_STREAM = 1;
  private static final int ACK = 1;
  private static final int END_HEADERS = 4;

  private final SSLServerSocket listener;
  private final byte[] body;
  private final int contentLength;
  private final AtomicInteger requests = new AtomicInteger();

  public Http2Server(SSLContext identity, String body, int contentLength) throws IOException {
    this.contentLength = contentLength;
    this.body = body.getBytes(UTF_8);
    this.listener =
        (SSLServerSocket)
            identity
                .getServerSocketFactory()
                .createServerSocket(0, 0, InetAddress.getLoopbackAddress());
    spawn(
        () -> {
          while (true) {
            SSLSocket socket = (SSLSocket) listener.accept();
            spawn(() -> serve(socket));
          }
        });
  }

  public URI url() {
    return URI.create("https://127.0.0.1:" + listener.getLocalPort());
  }

  @Override
  public void close() throws IOException {
    listener.close();
  }

  private Void serve(SSLSocket socket) throws IOException {
    try (socket) {
      socket.setHandshakeApplicationProtocolSelector((unused, offered) -> "h2");
      DataInputStream in = new DataInputStream(socket.getInputStream());
      in.skipNBytes(PREFACE_BYTES);
      write(socket, SETTINGS, 0, 0, new byte[0]);
      while (true) {
        int lengthAndType = in.readInt();
        int flags = in.readUnsignedByte();
        int stream = in.readInt();
        in.skipNBytes(lengthAndType >>> 8);
        if ((byte) lengthAndType == SETTINGS && flags != ACK) {
          write(socket, SETTINGS, ACK, 0, new byte[0]);
        } else if ((byte) lengthAndType == HEADERS) {
          int sent = requests.incrementAndGet() == 1 ? body.length / 2 : body.length;
          write(socket, HEADERS, END_HEADERS, stream, okWithContentLength());
          write(socket, DATA, END_STREAM, stream, Arrays.copyOf(body, sent));
        }
      }
    }
  }

  /** In HPACK: static entry 8, and a literal value for the name of entry 28. */
  private byte[] okWithContentLength() {
    byte[] digits = Integer.toString(contentLength).getBytes(UTF_8);
    return ByteBuffer.allocate(4 + digits.length)
        .put(new byte[] {(byte) 0x88, 0x0f, 0x0d, (byte) digits.length})
        .put(digits)
        .array();
  }

  private static void write(SSLSocket socket, int type, int flags, int stream, byte[] payload)
      throws IOException {
    ByteBuffer frame = ByteBuffer.allocate(9 + payload.length);
    frame.putInt(payload.length << 8 | type).put((byte) flags).putInt(stream).put(payload);
    socket.getOutputStream().write(frame.array());
  }

  /** The task keeps what it throws: a closed socket is how each of these threads ends. */
  private static void spawn(Callable<?> task) {
    Thread thread = new Thread(new FutureTask<>(task));
    thread.setDaemon(true);
    thread.start();
  }
}
