package dev.deliverysdk.internal.engine;

import dev.deliverysdk.DeliveryException;
import dev.deliverysdk.DeliveryTimeoutException;
import dev.deliverysdk.DeliveryTransportException;
import dev.deliverysdk.StopReason;
import dev.deliverysdk.internal.mapping.Decoder;
import dev.deliverysdk.internal.wire.Reply;
import dev.deliverysdk.internal.wire.Request;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * One run of a query: its deadline, its exchanges or its waits for the cache, and its end. However
 * it ends, it stops all that it started. Apart from {@link #stopSoon} and {@link #cancel},
 * everything here happens in its {@link Mailbox}.
 */
final class Call<R> implements Fetcher {
  final Engine engine;
  final Mailbox mailbox;
  final CallEvents events;
  final Provenance provenance = new Provenance();

  private final long startedAt = System.nanoTime();
  private final CompletableFuture<R> result;
  private final Set<Exchange<?>> exchanges = new LinkedHashSet<>();
  private final List<Waiter<?>> waiters = new ArrayList<>();
  private @Nullable Future<?> deadline;
  private volatile boolean ended;

  Call(Engine engine) {
    this(engine, new CallEvents(engine.settings.listeners(), false));
  }

  Call(Engine engine, CallEvents events) {
    this.engine = engine;
    this.mailbox = new Mailbox(engine.threads);
    this.result = new CallFuture<>(mailbox);
    this.events = events;
  }

  CompletableFuture<R> start(Operation<R> operation) {
    begin(operation);
    if (!ended) {
      // The caller may cancel the future, or complete it in any other way.
      var unused =
          result.whenComplete(
              (value, failure) -> {
                if (!ended) {
                  mailbox.execute(() -> end(null, new CancellationException()));
                }
              });
      mailbox.handOver();
    }
    return result;
  }

  R await(Operation<R> operation) {
    begin(operation);
    try {
      mailbox.runUntil(result);
    } catch (InterruptedException e) {
      stop(StopReason.INTERRUPTED);
      Thread.currentThread().interrupt();
    }
    try {
      return result.join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException failure ? failure : e;
    }
  }

  @Override
  public <V> CompletableFuture<Fetched<V>> fetch(Request request, Decoder<V> decoder) {
    int before = attempts();
    return value(request, decoder).thenApply(value -> provenance.of(value, attempts() - before));
  }

  private <V> CompletableFuture<V> value(Request request, Decoder<V> decoder) {
    return engine.cacheStage != null && request.isCacheable() && !ended && !engine.isClosed()
        ? engine.cacheStage.fetch(this, request, decoder)
        : exchange(request, decoder);
  }

  /** Goes to the API, past any cache. */
  <V> CompletableFuture<V> exchange(Request request, Decoder<V> decoder) {
    Exchange<V> exchange =
        new Exchange<>(this, request, engine.environment.target(request), decoder);
    events.started(request);
    exchanges.add(exchange);
    return exchange.start();
  }

  @Override
  public int room(Request request) {
    return engine.environment.room(request);
  }

  int attempts() {
    return events.attempts() + waiters.stream().mapToInt(Waiter::attempts).sum();
  }

  void received(Reply reply) {
    provenance.add(reply.headers(), reply.isOutdated(), false);
  }

  void waitsFor(Waiter<?> waiter) {
    waiters.add(waiter);
  }

  void finished(Exchange<?> exchange) {
    exchanges.remove(exchange);
  }

  /** Whether nothing more may be sent, although the news may not have reached the mailbox yet. */
  boolean isOver() {
    return ended || result.isDone() || engine.isClosed() || nanosLeft() <= 0;
  }

  long nanosLeft() {
    return engine.settings.timeout().toNanos() - (System.nanoTime() - startedAt);
  }

  void cancel() {
    result.cancel(false);
  }

  void stopSoon(StopReason reason) {
    mailbox.execute(() -> stop(reason));
  }

  private void begin(Operation<R> operation) {
    try {
      var unused = operation.run(this).whenComplete(this::end);
    } catch (RuntimeException misuse) {
      end(null, misuse);
      throw misuse;
    }
    if (!ended) {
      deadline = engine.threads.after(nanosLeft(), () -> stopSoon(StopReason.DEADLINE));
      engine.register(this);
    }
  }

  private void stop(StopReason reason) {
    if (ended) {
      return;
    }
    DeliveryException failure =
        switch (reason) {
          case CLOSED -> new DeliveryTransportException("The client is closed", false, null);
          case INTERRUPTED ->
              new DeliveryTransportException(
                  "The call was interrupted", false, new InterruptedException());
          default -> timedOut();
        };
    end(null, failure.stopped(attempts(), reason));
  }

  private DeliveryException timedOut() {
    String message =
        "No result within the timeout of " + engine.settings.timeout().toMillis() + " ms";
    return exchanges.stream()
        .findFirst()
        .map(exchange -> exchange.timedOut(message))
        .or(
            () ->
                waiters.stream()
                    .filter(waiter -> !waiter.isOver())
                    .findFirst()
                    .map(waiter -> waiter.timedOut(message)))
        .orElseGet(() -> new DeliveryTimeoutException(message, null));
  }

  private void end(@Nullable R value, @Nullable Throwable thrown) {
    if (ended) {
      return;
    }
    ended = true;
    exchanges.forEach(Exchange::abort);
    exchanges.clear();
    waiters.forEach(waiter -> waiter.abort(nanosLeft() <= 0));
    if (deadline != null) {
      deadline.cancel(false);
      engine.unregister(this);
    }
    Throwable failure = thrown instanceof CompletionException ? thrown.getCause() : thrown;
    if (failure instanceof DeliveryException ofQuery && ofQuery.stopReason().isEmpty()) {
      failure = ofQuery.stopped(attempts(), StopReason.NOT_RETRYABLE);
    }
    events.ended(startedAt, failure);
    if (failure == null) {
      result.complete(value);
    } else {
      result.completeExceptionally(failure);
    }
  }
}
