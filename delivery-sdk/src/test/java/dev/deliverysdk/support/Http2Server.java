package dev.deliverysdk.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.DeliveryClientBuilder;
import dev.deliverysdk.retry.DeliveryRetryPolicy;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;
import javax.net.ssl.SSLSocket;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.message.BasicHeader;
import org.apache.hc.core5.http2.H2Error;
import org.apache.hc.core5.http2.hpack.HPackDecoder;
import org.apache.hc.core5.http2.hpack.HPackEncoder;
import org.apache.hc.core5.util.ByteArrayBuffer;

/** A scripted HTTP/2 server over TLS. It writes its own frames, so it can also misbehave. */
public final class Http2Server implements AutoCloseable {
  private static final int PREFACE_BYTES = 24;
  private static final int MAX_FRAME_BYTES = 16 * 1024;
  private static final int DATA = 0;
  private static final int HEADERS = 1;
  private static final int RST_STREAM = 3;
  private static final int SETTINGS = 4;
  private static final int PING = 6;
  private static final int GOAWAY = 7;
  private static final int END_STREAM = 1;
  private static final int ACK = 1;
  private static final int END_HEADERS = 4;
  private static final short MAX_CONCURRENT_STREAMS = 3;

  public final List<Peer> connections = new CopyOnWriteArrayList<>();
  public final List<Stream> streams = new CopyOnWriteArrayList<>();

  /** What each new connection announces. */
  public volatile int streamLimit = 128;

  /** Whether new connections are left waiting for their handshake. */
  public volatile boolean stallsHandshakes;

  /** What each new connection does after it has sent its settings. */
  public volatile Greeting greeting = peer -> {};

  private final ServerSocket listener;
  private final List<DeliveryClient> clients = new CopyOnWriteArrayList<>();
  private volatile Script script = Stream::reply;

  /** Runs on the connection's only thread, so it must not wait. */
  public interface Script {
    void onRequest(Stream stream) throws IOException;
  }

  public interface Greeting {
    void onConnection(Peer peer) throws IOException;
  }

  public Http2Server() {
    try {
      listener =
          Tls.CONTEXT
              .getServerSocketFactory()
              .createServerSocket(0, 0, InetAddress.getLoopbackAddress());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Server.spawn(
        () -> {
          while (true) {
            Peer peer = new Peer((SSLSocket) listener.accept());
            boolean stalls = stallsHandshakes;
            connections.add(peer);
            if (!stalls) {
              Server.spawn(peer::serve);
            }
          }
        });
  }

  public void answer(Script script) {
    this.script = script;
  }

  /** A patient client that never retries, and closes with this server. */
  public DeliveryClient client() {
    return client(builder -> builder);
  }

  public DeliveryClient client(UnaryOperator<DeliveryClientBuilder> settings) {
    DeliveryClient client =
        settings
            .apply(
                DeliveryClient.builder()
                    .environmentId(Server.ENVIRONMENT)
                    .baseUrl(URI.create("https://127.0.0.1:" + listener.getLocalPort()))
                    .sslContext(Tls.CONTEXT)
                    .timeout(Duration.ofMinutes(2))
                    .attemptTimeout(Duration.ofMinutes(1))
                    .retryPolicy(DeliveryRetryPolicy.none()))
            .build();
    clients.add(client);
    return client;
  }

  @Override
  public void close() throws IOException {
    clients.forEach(DeliveryClient::close);
    listener.close();
    for (Peer peer : connections) {
      peer.socket.close();
    }
  }

  /** A request, and the ways to answer it. */
  public record Stream(Peer peer, int id, Map<String, String> headers) {
    public static final byte[] BODY = Content.single(Content.note("hello")).getBytes(UTF_8);

    public boolean isFor(String codename) {
      return URI.create(headers.get(":path")).getPath().endsWith("/" + codename);
    }

    public void reply() throws IOException {
      head();
      data(BODY, true);
    }

    /** Sends status 200 with these names and values. */
    public void head(String... namesAndValues) throws IOException {
      List<Header> fields = new ArrayList<>(List.of(new BasicHeader(":status", "200")));
      for (int i = 0; i < namesAndValues.length; i += 2) {
        fields.add(new BasicHeader(namesAndValues[i], namesAndValues[i + 1]));
      }
      synchronized (peer) {
        ByteArrayBuffer block = new ByteArrayBuffer(64);
        peer.encoder.encodeHeaders(block, fields, false);
        peer.write(HEADERS, END_HEADERS, id, block.toByteArray());
      }
    }

    public void data(byte[] bytes, boolean last) throws IOException {
      for (int from = 0; from < bytes.length; from += MAX_FRAME_BYTES) {
        int to = Math.min(bytes.length, from + MAX_FRAME_BYTES);
        int flags = last && to == bytes.length ? END_STREAM : 0;
        peer.write(DATA, flags, id, Arrays.copyOfRange(bytes, from, to));
      }
    }

    public void reset(H2Error error) throws IOException {
      peer.write(RST_STREAM, 0, id, ByteBuffer.allocate(4).putInt(error.getCode()).array());
    }
  }

  /** One connection. */
  public final class Peer {
    /** Whether it ignores all that arrives, as if the network had lost it. */
    public volatile boolean dead;

    public volatile boolean closed;

    private final SSLSocket socket;
    private final HPackEncoder encoder = new HPackEncoder(4096, UTF_8);
    private final HPackDecoder decoder = new HPackDecoder(4096, UTF_8);

    Peer(SSLSocket socket) {
      this.socket = socket;
    }

    public String tlsVersion() {
      return socket.getSession().getProtocol();
    }

    public void goAway(int lastStream, H2Error error) throws IOException {
      write(
          GOAWAY, 0, 0, ByteBuffer.allocate(8).putInt(lastStream).putInt(error.getCode()).array());
    }

    public void hangUp() throws IOException {
      socket.close();
    }

    private Void serve() throws IOException, HttpException {
      try (socket) {
        socket.setTcpNoDelay(true);
        socket.setHandshakeApplicationProtocolSelector((unused, offered) -> "h2");
        DataInputStream in = new DataInputStream(socket.getInputStream());
        in.skipNBytes(PREFACE_BYTES);
        ByteBuffer limit = ByteBuffer.allocate(6).putShort(MAX_CONCURRENT_STREAMS);
        write(SETTINGS, 0, 0, limit.putInt(streamLimit).array());
        greeting.onConnection(this);
        while (true) {
          int lengthAndType = in.readInt();
          int flags = in.readUnsignedByte();
          int id = in.readInt();
          byte[] payload = in.readNBytes(lengthAndType >>> 8);
          if (!dead) {
            onFrame(lengthAndType & 0xff, flags, id, payload);
          }
        }
      } finally {
        closed = true;
      }
    }

    private void onFrame(int type, int flags, int id, byte[] payload)
        throws IOException, HttpException {
      if (type == SETTINGS && flags != ACK) {
        write(SETTINGS, ACK, 0, new byte[0]);
      } else if (type == PING) {
        write(PING, ACK, 0, payload);
      } else if (type == HEADERS) {
        Map<String, String> headers = new HashMap<>();
        decoder
            .decodeHeaders(ByteBuffer.wrap(payload))
            .forEach(header -> headers.put(header.getName(), header.getValue()));
        Stream stream = new Stream(this, id, headers);
        Script current = script;
        streams.add(stream);
        current.onRequest(stream);
      }
    }

    private synchronized void write(int type, int flags, int stream, byte[] payload)
        throws IOException {
      ByteBuffer frame = ByteBuffer.allocate(9 + payload.length);
      frame.putInt(payload.length << 8 | type).put((byte) flags).putInt(stream).put(payload);
      socket.getOutputStream().write(frame.array());
    }
  }
}
