package dev.deliverysdk.internal.http;

import dev.deliverysdk.DeliveryException;
import dev.deliverysdk.internal.wire.Reply;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.SocketTimeoutException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import org.apache.hc.client5.http.async.AsyncExecCallback;
import org.apache.hc.client5.http.async.AsyncExecChain;
import org.apache.hc.client5.http.async.AsyncExecRuntime;
import org.apache.hc.client5.http.protocol.HttpClientContext;
import org.apache.hc.core5.concurrent.Cancellable;
import org.apache.hc.core5.concurrent.FutureCallback;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.HttpRequest;
import org.apache.hc.core5.http.RequestNotExecutedException;
import org.apache.hc.core5.http.nio.AsyncEntityProducer;
import org.apache.hc.core5.http.nio.support.BasicRequestProducer;
import org.apache.hc.core5.reactor.IOReactorShutdownException;
import org.apache.hc.core5.util.TimeValue;
import org.jspecify.annotations.Nullable;

/**
 * One attempt: wait for a connection, connect if need be, send, receive.
 *
 * <p>It steps into HttpClient's chain twice, because HttpClient alone would look up host names on
 * whichever thread came by, and can lose a cancellation that follows a prompt lease.
 */
public final class RoundTrip {
  private static final String ATTRIBUTE = RoundTrip.class.getName();

  private final Transport transport;
  private final Connections connections;
  private final HttpRequest request;
  private final CompletableFuture<Reply> reply = new CompletableFuture<>();
  private volatile @Nullable Lease lease;
  private volatile boolean sent;

  private record Lease(long takenAt, boolean reused) {}

  RoundTrip(Transport transport, Connections connections, HttpRequest request) {
    this.transport = transport;
    this.connections = connections;
    this.request = request;
  }

  /**
   * Completes on an I/O or timer thread, and fails with a {@link DeliveryException}. Cancelling it
   * frees the socket, though a connection still being made is left to finish, for the pool.
   */
  public CompletableFuture<Reply> reply() {
    return reply;
  }

  /** How long ago the attempt got its place in the pool; zero if it is still waiting. */
  public long nanosWithConnection() {
    Lease taken = lease;
    return taken == null ? 0 : System.nanoTime() - taken.takenAt();
  }

  void execute() {
    HttpClientContext context = HttpClientContext.create();
    context.setAttribute(ATTRIBUTE, this);
    ReplyConsumer consumer = new ReplyConsumer(transport.memory);
    onFailure(consumer::releaseResources);
    // The pool would take a caller's pending interrupt for a cancellation.
    boolean interrupted = Thread.interrupted();
    try {
      var unused =
          connections.http.execute(
              new BasicRequestProducer(request, null),
              consumer,
              context,
              callback(this::succeed, cause -> fail(cause, context)));
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /**
   * The first link of the chain. Time spent waiting for the pool is the call's, not the attempt's.
   */
  static void lease(
      HttpRequest request,
      @Nullable AsyncEntityProducer body,
      AsyncExecChain.Scope scope,
      AsyncExecChain chain,
      AsyncExecCallback outcome) {
    RoundTrip trip = of(scope);
    Runnable proceed =
        () -> {
          try {
            chain.proceed(request, body, scope, outcome);
          } catch (HttpException | IOException | RuntimeException e) {
            outcome.failed(e);
          }
        };
    Cancellable waiting =
        scope.execRuntime.acquireEndpoint(
            scope.exchangeId,
            scope.route,
            null,
            scope.clientContext,
            callback(
                runtime -> trip.onLeased(runtime, scope.clientContext, proceed), outcome::failed));
    trip.onFailure(waiting::cancel);
  }

  /** The last link of the chain, reached with an open connection. */
  static void send(
      HttpRequest request,
      @Nullable AsyncEntityProducer body,
      AsyncExecChain.Scope scope,
      AsyncExecChain chain,
      AsyncExecCallback outcome)
      throws HttpException, IOException {
    RoundTrip trip = of(scope);
    if (trip.reply.isDone()) {
      scope.execRuntime.markConnectionReusable(null, HttpClients.MAX_IDLE);
      scope.execRuntime.releaseEndpoint();
      outcome.failed(new InterruptedIOException());
      return;
    }
    trip.sent = true;
    chain.proceed(request, body, scope, outcome);
    trip.onFailure(scope.execRuntime::discardEndpoint);
  }

  private static RoundTrip of(AsyncExecChain.Scope scope) {
    return (RoundTrip) scope.clientContext.getAttribute(ATTRIBUTE);
  }

  private void onLeased(AsyncExecRuntime runtime, HttpClientContext context, Runnable proceed) {
    boolean reused = runtime.isEndpointConnected();
    lease = new Lease(System.nanoTime(), reused);
    Future<?> timeout =
        transport.threads.after(
            transport.settings.attemptTimeout().toNanos(),
            () -> fail(new SocketTimeoutException(), context));
    var unused = reply.whenComplete((received, failure) -> timeout.cancel(false));
    if (reused) {
      proceed.run();
    } else {
      transport.threads.execute(proceed);
    }
  }

  private void onFailure(Runnable cleanUp) {
    var unused =
        reply.whenComplete(
            (received, failure) -> {
              if (failure != null) {
                cleanUp.run();
              }
            });
  }

  private void succeed(Reply received) {
    if (sent) {
      reply.complete(received);
    } else {
      reply.completeExceptionally(Failures.tunnelRefused(received.status()));
    }
  }

  private void fail(Exception cause, HttpClientContext context) {
    if (reply.isDone()) {
      return;
    }
    if (cause instanceof IOReactorShutdownException) {
      connections.broken = true;
    }
    Lease taken = lease;
    if (taken != null && taken.reused() && context.getResponse() == null) {
      // Whatever killed one pooled connection unnoticed has likely killed the idle ones too.
      connections.pool.closeIdle(TimeValue.ZERO_MILLISECONDS);
      if (cause instanceof RequestNotExecutedException) {
        // It closed before we wrote to it, so this was no attempt.
        lease = null;
        sent = false;
        transport.threads.execute(this::execute);
        return;
      }
    }
    reply.completeExceptionally(transport.failures.of(cause));
  }

  private static <T> FutureCallback<T> callback(
      Consumer<T> onSuccess, Consumer<Exception> onFailure) {
    return new FutureCallback<>() {
      @Override
      public void completed(T result) {
        onSuccess.accept(result);
      }

      @Override
      public void failed(Exception cause) {
        onFailure.accept(cause);
      }

      @Override
      public void cancelled() {
        onFailure.accept(new InterruptedIOException());
      }
    };
  }
}
