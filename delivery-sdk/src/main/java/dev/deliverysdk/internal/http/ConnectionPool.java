package dev.deliverysdk.internal.http;

import static java.util.Comparator.comparingLong;
import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.deliverysdk.DeliveryTransportException;
import dev.deliverysdk.StopReason;
import dev.deliverysdk.internal.engine.Futures;
import dev.deliverysdk.internal.engine.Threads;
import dev.deliverysdk.internal.http.UnprocessedException.Reason;
import dev.deliverysdk.internal.wire.Reply;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.hc.core5.http.ConnectionClosedException;
import org.apache.hc.core5.http.HttpHost;
import org.apache.hc.core5.http.HttpRequest;
import org.jspecify.annotations.Nullable;

/**
 * Finds each attempt a connection.
 *
 * <p>An attempt takes the most recently used connection that has room, or waits. While attempts
 * wait, the pool opens as many connections as they need, which in HTTP/2 is usually one. A
 * connection that is due for replacement serves on until its successor is ready, so that no caller
 * waits for that handshake. For five minutes after the last attempt, the pool also keeps one TLS
 * connection alive.
 *
 * <p>All state, here and in each {@link Connection}, is touched only through the event queue.
 */
final class ConnectionPool {
  private static final long KEEP_WARM = MINUTES.toNanos(5);

  /** Below the minute after which load balancers and NATs begin to forget idle connections. */
  private static final long MAX_IDLE = SECONDS.toNanos(30);

  /** An attempt fails once more connections than this have refused it or have served nobody. */
  private static final int MAX_FRUITLESS_MOVES = 2;

  private final HttpHost host;
  private final Sockets sockets;
  private final TransportSettings settings;
  private final EventQueue events;
  private final boolean secure;
  private final long upkeepPeriod;

  private final Deque<Attempt> waiting = new ArrayDeque<>();
  private final List<Connection> connections = new ArrayList<>();
  private final List<Future<?>> handshakes = new ArrayList<>();

  /** How many requests the next connection will take, if it is like the last. */
  private int expectedCapacity;

  private long warmUntil = System.nanoTime();
  private @Nullable Future<?> upkeep;
  private boolean closed;

  private record Attempt(HttpRequest request, CompletableFuture<Reply> reply, int fruitlessMoves) {}

  ConnectionPool(HttpHost host, Sockets sockets, TransportSettings settings, Threads threads) {
    this.host = host;
    this.sockets = sockets;
    this.settings = settings;
    this.events = new EventQueue(threads, this::dispatch);
    this.secure = Route.isSecure(host);
    this.expectedCapacity = secure ? Integer.MAX_VALUE : 1;
    this.upkeepPeriod =
        Math.max(
            SECONDS.toNanos(1), Math.min(MAX_IDLE / 2, settings.connectionLifetime().toNanos()));
  }

  /** Completes the reply. Whoever completes it first abandons the request. */
  void send(HttpRequest request, CompletableFuture<Reply> reply) {
    events.add(
        () -> {
          warmUntil = System.nanoTime() + KEEP_WARM;
          waiting.add(new Attempt(request, reply, 0));
          if (upkeep == null && !closed) {
            upkeep = events.after(upkeepPeriod, this::keepUp);
          }
        });
  }

  void close() {
    events.add(
        () -> {
          closed = true;
          if (upkeep != null) {
            upkeep.cancel(false);
          }
          handshakes.forEach(handshake -> handshake.cancel(false));
          connections.forEach(connection -> connection.abort(clientClosed()));
        });
  }

  /** Runs after every event. */
  private void dispatch() {
    if (closed) {
      failWaiting(0, clientClosed());
      return;
    }
    connections.removeIf(Connection::closeIfFinished);
    waiting.removeIf(attempt -> attempt.reply().isDone());
    while (!waiting.isEmpty()) {
      Optional<Connection> free = mostRecent(Connection::hasRoom);
      if (free.isEmpty()) {
        break;
      }
      start(waiting.remove(), free.get());
    }
    while (waiting.size() > placesComing()) {
      open();
    }
    connections.stream().filter(Connection::hasTooManyAbandoned).forEach(this::replace);
  }

  private long placesComing() {
    return (long) expectedCapacity * handshakes.size();
  }

  private void start(Attempt attempt, Connection connection) {
    if (connection.isAged()) {
      replace(connection);
    }
    boolean reused = connection.hasServed();
    Exchange exchange = connection.send(attempt.request());
    Futures.whenDone(attempt.reply(), reply -> {}, exchange.reply::completeExceptionally);
    events.onEnd(
        exchange.reply,
        reply -> onReply(attempt, connection, reply),
        failure -> {
          if (failure instanceof UnprocessedException unprocessed) {
            move(attempt, connection, unprocessed);
            return;
          }
          if (reused && !connection.isHttp2() && !exchange.isAnswered()) {
            distrustOthers(failure);
          }
          attempt.reply().completeExceptionally(failure);
        });
  }

  private void onReply(Attempt attempt, Connection connection, Reply reply) {
    events.onEnd(
        sockets.logIn(connection.route(), attempt.request(), reply),
        loggedIn -> {
          if (loggedIn) {
            waiting.addFirst(attempt);
          } else {
            attempt.reply().complete(reply);
          }
        },
        attempt.reply()::completeExceptionally);
  }

  private void move(Attempt attempt, Connection from, UnprocessedException failure) {
    if (failure.reason == Reason.DEAD) {
      distrustOthers(failure);
    }
    from.retire();
    boolean fruitless = failure.reason == Reason.REFUSED || !from.hasServed();
    int fruitlessMoves = attempt.fruitlessMoves() + (fruitless ? 1 : 0);
    if (fruitlessMoves > MAX_FRUITLESS_MOVES) {
      attempt.reply().completeExceptionally(failure);
    } else {
      waiting.add(new Attempt(attempt.request(), attempt.reply(), fruitlessMoves));
    }
  }

  /**
   * What broke one connection has likely broken the rest. But in HTTP/1.1, which has no ping, one
   * timeout may be only a slow reply. So the others stay until another timeout, and the retry finds
   * a new connection ahead of them.
   */
  private void distrustOthers(Throwable failure) {
    if (failure instanceof SocketTimeoutException) {
      connections.stream().filter(Connection::hasRoom).forEach(Connection::suspect);
      if (handshakes.isEmpty() && mostRecent(Connection::hasRoom).isPresent()) {
        open();
      }
    } else if (failure instanceof IOException) {
      connections.stream().filter(Connection::hasRoom).forEach(Connection::retire);
    }
  }

  private void replace(Connection connection) {
    if (connection.awaitSuccessor()) {
      open(connection::successorEnded);
    }
  }

  private void open() {
    open(opened -> {});
  }

  private void open(Consumer<Boolean> afterwards) {
    CompletableFuture<Session> handshake = Handshake.start(host, sockets, settings);
    handshakes.add(handshake);
    events.onEnd(
        handshake,
        session -> {
          handshakes.removeIf(other -> other == handshake);
          Connection connection = new Connection(session, settings, events);
          connections.add(connection);
          expectedCapacity = connection.capacity();
          if (!connection.isUsable()) {
            // Otherwise a server that hangs up at once would be called again without a pause.
            failWaiting(placesComing(), new ConnectionClosedException());
          }
          afterwards.accept(connection.isUsable());
        },
        failure -> {
          handshakes.removeIf(other -> other == handshake);
          // After a timeout, those that still have time get a new handshake.
          if (!(failure instanceof SocketTimeoutException)) {
            failWaiting(placesComing(), failure);
          }
          afterwards.accept(false);
        });
  }

  private void failWaiting(long keep, Throwable failure) {
    while (waiting.size() > keep) {
      waiting.remove().reply().completeExceptionally(failure);
    }
  }

  /** Closes idle connections, and keeps one of them alive while the pool is warm. */
  private void keepUp() {
    if (closed) {
      return;
    }
    long now = System.nanoTime();
    boolean warm = secure && warmUntil - now > 0;
    Connection kept = warm ? mostRecent(Connection::isUsable).orElse(null) : null;
    for (Connection connection : connections) {
      boolean idle = connection.isIdleFor(MAX_IDLE);
      if (connection != kept) {
        if (idle) {
          connection.retire();
        }
      } else if (connection.isAged() || (idle && !connection.isHttp2())) {
        replace(connection);
      } else {
        connection.checkAlive();
      }
    }
    if (warm && kept == null && handshakes.isEmpty()) {
      open();
    }
    boolean needed = warm || !connections.isEmpty() || !handshakes.isEmpty();
    upkeep = needed ? events.after(upkeepPeriod, this::keepUp) : null;
  }

  private Optional<Connection> mostRecent(Predicate<Connection> condition) {
    return connections.stream().filter(condition).max(comparingLong(Connection::lastUsed));
  }

  private static DeliveryTransportException clientClosed() {
    return new DeliveryTransportException("The client is closed", false, null)
        .stopped(0, StopReason.CLOSED);
  }
}
