package dev.deliverysdk.internal.http;

import dev.deliverysdk.internal.threads.Threads;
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
import org.apache.hc.client5.http.impl.async.CloseableHttpAsyncClient;
import org.apache.hc.client5.http.protocol.HttpClientContext;
import org.apache.hc.core5.concurrent.Cancellable;
import org.apache.hc.core5.concurrent.FutureCallback;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.HttpRequest;
import org.apache.hc.core5.http.RequestNotExecutedException;
import org.apache.hc.core5.http.nio.AsyncEntityProducer;
import org.apache.hc.core5.http.nio.support.BasicRequestProducer;
import org.jspecify.annotations.Nullable;

/**
 * One attempt: wait for a connection, connect if need be, send, receive.
 *
 * <p>It steps into HttpClient's chain twice, because HttpClient alone would look up host names on
 * whichever thread came by, and can lose a cancellation that follows a prompt lease.
 */
final class RoundTrip {
  private static final String ATTRIBUTE = RoundTrip.class.getName();

  private final CloseableHttpAsyncClient http;
  private final HttpRequest request;
  private final TransportSettings settings;
  private final Threads threads;
  private final Failures failures;
  private final CompletableFuture<Reply> reply = new CompletableFuture<>();
  private volatile boolean reusedConnection;

  RoundTrip(
      CloseableHttpAsyncClient http,
      HttpRequest request,
      TransportSettings settings,
      Threads threads,
      Failures failures) {
    this.failures = failures;
    this.http = http;
    this.request = request;
    this.settings = settings;
    this.threads = threads;
  }

  CompletableFuture<Reply> start() {
    execute();
    return reply;
  }

  private void execute() {
    HttpClientContext context = HttpClientContext.create();
    context.setAttribute(ATTRIBUTE, this);
    // The pool would take a caller's pending interrupt for a cancellation.
    boolean interrupted = Thread.interrupted();
    try {
      var unused =
          http.execute(
              new BasicRequestProducer(request, null),
              new ReplyConsumer(settings.maxResponseBytes()),
              context,
              callback(reply::complete, this::fail));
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
    Cancellable lease =
        scope.execRuntime.acquireEndpoint(
            scope.exchangeId,
            scope.route,
            null,
            scope.clientContext,
            callback(runtime -> trip.onLeased(runtime, proceed), outcome::failed));
    trip.onFailure(lease::cancel);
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
    chain.proceed(request, body, scope, outcome);
    trip.onFailure(scope.execRuntime::discardEndpoint);
  }

  private static RoundTrip of(AsyncExecChain.Scope scope) {
    return (RoundTrip) scope.clientContext.getAttribute(ATTRIBUTE);
  }

  private void onLeased(AsyncExecRuntime runtime, Runnable proceed) {
    Future<?> timeout =
        threads.after(
            settings.attemptTimeout().toNanos(), () -> fail(new SocketTimeoutException()));
    var unused = reply.whenComplete((received, failure) -> timeout.cancel(false));
    reusedConnection = runtime.isEndpointConnected();
    if (reusedConnection) {
      proceed.run();
    } else {
      threads.execute(proceed);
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

  private void fail(Exception cause) {
    if (cause instanceof RequestNotExecutedException && reusedConnection && !reply.isDone()) {
      // The server closed a pooled connection before we wrote to it, so this was no attempt.
      threads.execute(this::execute);
    } else {
      reply.completeExceptionally(failures.of(cause));
    }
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
