package dev.deliverysdk.internal.http;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpConnection;
import org.apache.hc.core5.http2.frame.RawFrame;
import org.apache.hc.core5.http2.impl.nio.H2StreamListener;
import org.apache.hc.core5.reactor.IOSession;
import org.apache.hc.core5.reactor.IOSessionListener;
import org.apache.hc.core5.util.Identifiable;

/** Passes what the I/O thread sees of each HTTP/2 connection to that connection's state. */
final class Http2Listener implements H2StreamListener, IOSessionListener {
  private final Map<String, Http2State> bySessionId = new ConcurrentHashMap<>();

  Http2State watch(IOSession session) {
    return bySessionId.computeIfAbsent(session.getId(), id -> new Http2State());
  }

  @Override
  public void onFrameInput(HttpConnection connection, int stream, RawFrame frame) {
    tell(connection, state -> state.onFrame(frame));
  }

  @Override
  public void onHeaderOutput(HttpConnection connection, int stream, List<? extends Header> sent) {
    tell(connection, state -> state.onStreamOpened(stream));
  }

  @Override
  public void disconnected(IOSession session) {
    tell(session, Http2State::onDisconnect);
    bySessionId.remove(session.getId());
  }

  private void tell(Object connection, Consumer<Http2State> event) {
    Http2State state = bySessionId.get(((Identifiable) connection).getId());
    if (state != null) {
      event.accept(state);
    }
  }

  @Override
  public void onHeaderInput(HttpConnection connection, int stream, List<? extends Header> read) {}

  @Override
  public void onFrameOutput(HttpConnection connection, int stream, RawFrame frame) {}

  @Override
  public void onInputFlowControl(HttpConnection connection, int stream, int delta, int size) {}

  @Override
  public void onOutputFlowControl(HttpConnection connection, int stream, int delta, int size) {}

  @Override
  public void connected(IOSession session) {}

  @Override
  public void startTls(IOSession session) {}

  @Override
  public void inputReady(IOSession session) {}

  @Override
  public void outputReady(IOSession session) {}

  @Override
  public void timeout(IOSession session) {}

  @Override
  public void exception(IOSession session, Exception cause) {}
}
