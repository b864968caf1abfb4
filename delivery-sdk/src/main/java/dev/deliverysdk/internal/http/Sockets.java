package dev.deliverysdk.internal.http;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.deliverysdk.internal.engine.Futures;
import dev.deliverysdk.internal.engine.Threads;
import dev.deliverysdk.internal.wire.Reply;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketTimeoutException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hc.client5.http.impl.DefaultSchemePortResolver;
import org.apache.hc.core5.concurrent.FutureCallback;
import org.apache.hc.core5.http.HttpHost;
import org.apache.hc.core5.http.HttpRequest;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.protocol.DefaultHttpProcessor;
import org.apache.hc.core5.http2.HttpVersionPolicy;
import org.apache.hc.core5.http2.config.H2Config;
import org.apache.hc.core5.http2.impl.nio.bootstrap.H2AsyncRequester;
import org.apache.hc.core5.http2.impl.nio.bootstrap.H2RequesterBootstrap;
import org.apache.hc.core5.http2.protocol.H2RequestTargetHost;
import org.apache.hc.core5.io.CloseMode;
import org.apache.hc.core5.reactor.IOReactorConfig;
import org.apache.hc.core5.reactor.IOReactorShutdownException;
import org.apache.hc.core5.reactor.IOSession;
import org.apache.hc.core5.reactor.ProtocolIOSession;
import org.apache.hc.core5.util.TimeValue;
import org.apache.hc.core5.util.Timeout;

/** Opens TCP connections, and owns the client's one I/O thread, which serves them all. */
final class Sockets implements AutoCloseable {
  /** How much of one reply a server may send before it must hear from us. */
  static final int WINDOW_BYTES = 4 * 1024 * 1024;

  private static final int BUFFER_BYTES = 32 * 1024;
  private static final int MAX_HEADERS = 200;
  private static final int LOOKUP_THREADS = 4;

  /** RFC 8305's wait before the next address joins the race. */
  private static final long HEAD_START = MILLISECONDS.toNanos(250);

  private static final TimeValue SHUTDOWN_PATIENCE = TimeValue.ofSeconds(1);

  private final Http2Listener http2 = new Http2Listener();
  private final Threads threads;
  private final Timeout handshakeTimeout;
  private final ThreadPoolExecutor lookups;
  private H2AsyncRequester reactor = startReactor();
  private boolean closed;

  Sockets(TransportSettings settings, Threads threads) {
    this.threads = threads;
    // A handshake may outlast the attempt that asked for it a little, and serve the next.
    this.handshakeTimeout = Timeout.ofMilliseconds(settings.attemptTimeout().toMillis() + 1000);
    this.lookups =
        new ThreadPoolExecutor(
            LOOKUP_THREADS,
            LOOKUP_THREADS,
            50,
            MILLISECONDS,
            new LinkedBlockingQueue<>(),
            threads.factory("dns"));
    lookups.allowCoreThreadTimeOut(true);
  }

  /** Runs a task that may block, such as a DNS lookup, on a thread that ends soon after. */
  void lookUp(Runnable task) {
    lookups.execute(task);
  }

  /**
   * Answers a proxy's challenge off the I/O thread, as the application's Authenticator may block.
   */
  CompletableFuture<Boolean> logIn(Route route, HttpRequest request, Reply reply) {
    return route.isFirstChallenge(request, reply)
        ? Futures.catching(
            () -> CompletableFuture.supplyAsync(() -> route.logIn(request, reply), lookups))
        : CompletableFuture.completedFuture(false);
  }

  void limitTime(CompletableFuture<?> handshake) {
    threads.unlessDone(
        handshake,
        handshakeTimeout.toNanoseconds(),
        () -> handshake.completeExceptionally(new SocketTimeoutException()));
  }

  /**
   * Completes the winner, on the I/O thread, with the first address to connect. Each address starts
   * when the one before it has failed or has had its head start. The session speaks HTTP/1.1.
   */
  void race(
      HttpHost host, List<InetAddress> addresses, CompletableFuture<ProtocolIOSession> winner) {
    AtomicInteger left = new AtomicInteger(addresses.size());
    CompletableFuture<?> turn = CompletableFuture.completedFuture(true);
    for (InetAddress address : addresses) {
      CompletableFuture<?> nextTurn = new CompletableFuture<>();
      FutureCallback<IOSession> outcome =
          new Outcome<>(
              session -> {
                if (!winner.complete((ProtocolIOSession) session)) {
                  session.close(CloseMode.IMMEDIATE);
                }
              },
              failure -> {
                if (left.decrementAndGet() == 0) {
                  winner.completeExceptionally(failure);
                }
                nextTurn.complete(null);
              });
      Futures.whenDone(
          turn,
          () -> {
            if (!winner.isDone()) {
              threads.unlessDone(winner, HEAD_START, () -> nextTurn.complete(null));
              connect(host, address, outcome);
            }
          });
      turn = nextTurn;
    }
  }

  Http2State switchToHttp2(ProtocolIOSession session) {
    Http2State state = http2.watch(session);
    session.switchProtocol("h2", null);
    return state;
  }

  @Override
  public void close() {
    H2AsyncRequester last;
    synchronized (this) {
      closed = true;
      last = reactor;
    }
    lookups.shutdownNow();
    last.close(CloseMode.IMMEDIATE);
    try {
      last.awaitShutdown(SHUTDOWN_PATIENCE);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private synchronized void connect(
      HttpHost host, InetAddress address, FutureCallback<IOSession> outcome) {
    var remote = new InetSocketAddress(address, DefaultSchemePortResolver.INSTANCE.resolve(host));
    try {
      var unused = reactor.connect(host, remote, null, handshakeTimeout, null, outcome);
    } catch (IOReactorShutdownException e) {
      if (closed) {
        outcome.failed(e);
        return;
      }
      // The I/O thread has died, as any OutOfMemoryError in the JVM can make it.
      reactor = startReactor();
      connect(host, address, outcome);
    }
  }

  private H2AsyncRequester startReactor() {
    H2AsyncRequester started =
        H2RequesterBootstrap.bootstrap()
            .setIOReactorConfig(IOReactorConfig.custom().setIoThreadCount(1).build())
            .setVersionPolicy(HttpVersionPolicy.FORCE_HTTP_1)
            .setHttpProcessor(new DefaultHttpProcessor(new H2RequestTargetHost()))
            .setHttp1Config(
                Http1Config.custom()
                    .setBufferSize(BUFFER_BYTES)
                    .setMaxLineLength(ReplyBuffer.MAX_HEADER_BYTES)
                    .setMaxHeaderCount(MAX_HEADERS)
                    .build())
            .setH2Config(
                H2Config.custom()
                    .setPushEnabled(false)
                    .setInitialWindowSize(WINDOW_BYTES)
                    // HttpCore ends the whole connection at its limit, so ours comes well before.
                    .setMaxHeaderListSize(32 * ReplyBuffer.MAX_HEADER_BYTES)
                    .build())
            .setStreamListener(new TunnelListener())
            .setStreamListener(http2)
            .setIOSessionListener(http2)
            .create();
    started.start();
    return started;
  }
}
