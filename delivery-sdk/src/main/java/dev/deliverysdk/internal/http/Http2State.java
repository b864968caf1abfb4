package dev.deliverysdk.internal.http;

import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.hc.core5.http.ConnectionClosedException;
import org.apache.hc.core5.http2.config.H2Param;
import org.apache.hc.core5.http2.frame.FrameType;
import org.apache.hc.core5.http2.frame.RawFrame;
import org.apache.hc.core5.http2.nio.command.PingCommand;
import org.apache.hc.core5.http2.nio.support.BasicPingHandler;
import org.apache.hc.core5.reactor.Command;
import org.apache.hc.core5.reactor.IOSession;

/** What HttpCore knows of an HTTP/2 connection but keeps to itself, read from the frames. */
final class Http2State {
  private static final int SETTING_BYTES = 6;

  /** Completes when the server has sent its settings, and fails if it hangs up first. */
  final CompletableFuture<?> ready = new CompletableFuture<>();

  private final AtomicLong framesReceived = new AtomicLong();
  private volatile int streamLimit = Integer.MAX_VALUE;
  private volatile int lastStreamOpened;
  private volatile boolean closing;

  /** A server may lower this with a second GOAWAY. */
  private volatile int lastAcceptedStream = Integer.MAX_VALUE;

  private volatile Runnable onGoAway = () -> {};

  long framesReceived() {
    return framesReceived.get();
  }

  int streamLimit() {
    return streamLimit;
  }

  int lastStreamOpened() {
    return lastStreamOpened;
  }

  boolean hasTurnedAway(int stream) {
    return stream > lastAcceptedStream;
  }

  boolean isClosing() {
    return closing;
  }

  void onGoAway(Runnable listener) {
    onGoAway = listener;
    if (closing) {
      listener.run();
    }
  }

  /** The answer shows as a frame received. */
  void ping(IOSession session) {
    session.enqueue(new PingCommand(new BasicPingHandler(answered -> {})), Command.Priority.NORMAL);
  }

  void onStreamOpened(int stream) {
    lastStreamOpened = stream;
  }

  void onFrame(RawFrame frame) {
    framesReceived.incrementAndGet();
    if (frame.isType(FrameType.SETTINGS)) {
      ByteBuffer settings = payload(frame);
      while (settings.remaining() >= SETTING_BYTES) {
        int code = settings.getShort();
        int value = settings.getInt();
        if (code == H2Param.MAX_CONCURRENT_STREAMS.getCode()) {
          // With no room at all, the pool would open connections without end.
          streamLimit = Math.max(1, value & Integer.MAX_VALUE);
        }
      }
      ready.complete(null);
    } else if (frame.isType(FrameType.GOAWAY) && payload(frame).remaining() >= Integer.BYTES) {
      lastAcceptedStream = payload(frame).getInt();
      closing = true;
      onGoAway.run();
    }
  }

  void onDisconnect() {
    ready.completeExceptionally(new ConnectionClosedException());
  }

  private static ByteBuffer payload(RawFrame frame) {
    ByteBuffer payload = frame.getPayload();
    return payload == null ? ByteBuffer.allocate(0) : payload.duplicate();
  }
}
