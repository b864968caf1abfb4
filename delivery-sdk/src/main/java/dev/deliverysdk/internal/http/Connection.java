package dev.deliverysdk.internal.http;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.deliverysdk.internal.http.UnprocessedException.Reason;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.Future;
import org.apache.hc.core5.http.HttpConnection;
import org.apache.hc.core5.http.HttpRequest;
import org.apache.hc.core5.io.CloseMode;
import org.jspecify.annotations.Nullable;

/**
 * One connection and the exchanges on it: one at a time in HTTP/1.1, and in HTTP/2 as many as the
 * server allows.
 *
 * <p>To abandon an exchange, HTTP/1.1 must close the connection. In HTTP/2 the stream is left to
 * run out instead. It is not reset, because HttpCore 5.3 cannot do that, and 5.4 fails the whole
 * connection if data for the stream arrives more than a second later. Streams that never end are
 * cleared by replacing the connection.
 */
final class Connection {
  private static final int MAX_ABANDONED = 16;
  private static final long MIN_SILENCE = MILLISECONDS.toNanos(250);

  private final Session session;
  private final @Nullable Http2State http2;
  private final TransportSettings settings;
  private final EventQueue events;
  private final long openedAt = System.nanoTime();

  /** Those that have not ended on the wire, whether or not anyone still wants the reply. */
  private final Set<Exchange> exchanges = new LinkedHashSet<>();

  private long lastUsed = openedAt;
  private boolean served;
  private boolean awaitsSuccessor;
  private boolean suspect;
  private boolean retired;
  private @Nullable Future<?> aliveCheck;

  Connection(Session session, TransportSettings settings, EventQueue events) {
    this.session = session;
    this.http2 = session.http2();
    this.settings = settings;
    this.events = events;
    if (http2 != null) {
      http2.onGoAway(() -> events.add(this::onGoAway));
    }
  }

  Exchange send(HttpRequest request) {
    Exchange exchange = new Exchange(route().address(request), http2, settings.maxResponseBytes());
    exchanges.add(exchange);
    lastUsed = System.nanoTime();
    events.onEnd(
        exchange.ended,
        () -> {
          exchanges.remove(exchange);
          lastUsed = System.nanoTime();
          served |= exchange.isAnswered();
          suspect &= !exchange.isAnswered();
        });
    exchange.start(session.io());
    checkAlive();
    return exchange;
  }

  Route route() {
    return session.route();
  }

  boolean isHttp2() {
    return http2 != null;
  }

  long lastUsed() {
    return lastUsed;
  }

  /** Whether the server has taken any request on this connection. */
  boolean hasServed() {
    return served
        || (http2 != null
            && http2.isClosing()
            && !exchanges.stream().allMatch(Exchange::isLeftOut));
  }

  boolean isUsable() {
    // A reply can announce the end, which HttpCore then knows before the socket does.
    boolean ending =
        served && session.io().getHandler() instanceof HttpConnection http && !http.isOpen();
    return !retired && !ending && session.io().isOpen();
  }

  /** HttpCore sends no ping at the stream limit, so one stream stays free if there are plenty. */
  int capacity() {
    int limit = http2 == null ? 1 : http2.streamLimit();
    return limit > MAX_ABANDONED ? limit - 1 : limit;
  }

  boolean hasRoom() {
    return exchanges.size() < capacity() && isUsable();
  }

  boolean isIdleFor(long nanos) {
    return System.nanoTime() - lastUsed > nanos && !isWanted();
  }

  boolean isAged() {
    return System.nanoTime() - openedAt > settings.connectionLifetime().toNanos();
  }

  /** Whether abandoned streams are piling up. */
  boolean hasTooManyAbandoned() {
    return http2 != null
        && exchanges.stream().filter(Exchange::isAbandoned).count()
            >= Math.min(MAX_ABANDONED, http2.streamLimit());
  }

  /** Returns false if it has a successor already, or needs none. */
  boolean awaitSuccessor() {
    boolean needed = !awaitsSuccessor && !retired;
    awaitsSuccessor = true;
    return needed;
  }

  /** If no successor could be had, an aged connection serves on, and asks for one again later. */
  void successorEnded(boolean opened) {
    if (opened || hasTooManyAbandoned()) {
      retire();
    } else {
      var unused = events.after(SECONDS.toNanos(1), () -> awaitsSuccessor = false);
    }
  }

  /** Takes no more requests, and closes once the replies that are wanted have come. */
  void retire() {
    retired = true;
  }

  /** Notes that another connection timed out. Two such notes with no answer between retire it. */
  void suspect() {
    retired |= suspect;
    suspect = true;
  }

  boolean closeIfFinished() {
    boolean abandoned = http2 == null && exchanges.stream().anyMatch(Exchange::isAbandoned);
    boolean finished = (abandoned || !isUsable()) && !isWanted();
    if (finished) {
      close(exchanges.isEmpty() ? CloseMode.GRACEFUL : CloseMode.IMMEDIATE);
    }
    return finished;
  }

  void abort(Exception reason) {
    exchanges.forEach(exchange -> exchange.reply.completeExceptionally(reason));
    close(CloseMode.IMMEDIATE);
  }

  /**
   * Tells a slow reply from a connection that has died silently. After a period in which nothing
   * arrives it sends a ping, and after a second such period it gives up. That leaves the attempt
   * time for a new connection.
   */
  void checkAlive() {
    if (http2 != null && aliveCheck == null) {
      checkAliveLater(http2, false);
    }
  }

  private void checkAliveLater(Http2State state, boolean pinged) {
    long framesBefore = state.framesReceived();
    long period = Math.max(settings.attemptTimeout().toNanos() / 5, MIN_SILENCE);
    aliveCheck =
        events.after(
            period,
            () -> {
              aliveCheck = null;
              boolean silent = state.framesReceived() == framesBefore;
              // At the stream limit, or after a GOAWAY, HttpCore would not send the ping.
              boolean canPing = exchanges.size() < state.streamLimit() && !state.isClosing();
              if (silent && pinged) {
                onDead();
              } else if (silent && canPing && session.io().isOpen()) {
                state.ping(session.io());
                checkAliveLater(state, true);
              } else if (isWanted()) {
                checkAliveLater(state, false);
              }
            });
  }

  private void onDead() {
    exchanges.stream()
        .filter(exchange -> !exchange.isAnswered())
        .forEach(exchange -> exchange.turnAway(Reason.DEAD));
    abort(new IOException(Reason.DEAD.text));
  }

  /** HttpCore would leave the streams that the server turned away waiting. */
  private void onGoAway() {
    retire();
    exchanges.stream()
        .filter(Exchange::isLeftOut)
        .forEach(exchange -> exchange.turnAway(Reason.CLOSING));
  }

  private boolean isWanted() {
    return exchanges.stream().anyMatch(exchange -> !exchange.reply.isDone());
  }

  private void close(CloseMode mode) {
    retire();
    if (aliveCheck != null) {
      aliveCheck.cancel(false);
    }
    session.io().close(mode);
  }
}
