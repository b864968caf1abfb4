package dev.deliverysdk.internal.engine;

import dev.deliverysdk.DeliveryException;
import dev.deliverysdk.DeliveryListener;
import dev.deliverysdk.StopReason;
import dev.failsafe.Bulkhead;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Starts a client's calls, and sees to it that each of them ends. */
public final class Calls {
  /** How long a stopped call has to end by itself. Only a listener that blocks takes longer. */
  private static final Duration GRACE = Duration.ofSeconds(1);

  private final Threads threads;
  private final Duration timeout;
  private final List<DeliveryListener> listeners;
  private final Map<CallScope, CompletableFuture<?>> pending = new ConcurrentHashMap<>();
  private final AtomicBoolean closed = new AtomicBoolean();

  public Calls(Threads threads, Duration timeout, List<DeliveryListener> listeners) {
    this.threads = threads;
    this.timeout = timeout;
    this.listeners = listeners;
  }

  /** Starts a call's clock. A background call is one that the cache makes of its own accord. */
  public CallScope newCall(boolean background) {
    return new CallScope(
        threads, timeout, new SerialExecutor(threads), new CallEvents(listeners, background));
  }

  /**
   * Makes a call whose steps run among another's, so that a blocking caller needs no worker for it.
   * It must {@link #begin} in a step of the other call, but may outlast that call.
   */
  public CallScope newCallBeside(CallScope other) {
    return new CallScope(threads, timeout, other.steps(), new CallEvents(listeners, false));
  }

  /**
   * Does a call's first step on this thread and the rest on workers. The outcome completes in a
   * step, so users get it through a {@link CallFuture}.
   */
  public <R> CompletableFuture<R> start(CallScope call, Supplier<CompletableFuture<R>> work) {
    try {
      return begin(call, work);
    } finally {
      call.leaveToWorkers();
    }
  }

  /**
   * Does all of a call's steps on this thread, so that it needs no other.
   *
   * @param bulkhead bounds the threads that wait for an API in trouble
   */
  public <R> R await(
      CallScope call, Supplier<CompletableFuture<R>> work, @Nullable Bulkhead<?> bulkhead) {
    CompletableFuture<R> outcome;
    try {
      outcome = begin(call, work);
      if (bulkhead != null && !outcome.isDone()) {
        var unused =
            CompletableFuture.anyOf(call.trouble().failed(), call.trouble().silent())
                .thenRunAsync(() -> enter(bulkhead, call, outcome), call.steps());
      }
      call.steps().runUntil(outcome, () -> call.stop(StopReason.INTERRUPTED));
    } finally {
      call.leaveToWorkers();
    }
    try {
      return outcome.join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException failure ? failure : e;
    }
  }

  public boolean isClosed() {
    return closed.get();
  }

  /** Ends every call. Returns false if it was closed already. */
  public boolean close() {
    if (closed.getAndSet(true)) {
      return false;
    }
    pending.keySet().forEach(call -> call.stop(StopReason.CLOSED));
    CompletableFuture<?> all =
        CompletableFuture.allOf(pending.values().toArray(CompletableFuture<?>[]::new));
    var unused =
        CompletableFuture.anyOf(all, threads.alarm(GRACE.toNanos()))
            .exceptionally(failure -> failure)
            .join();
    pending.forEach((call, outcome) -> force(call, outcome, StopReason.CLOSED));
    return true;
  }

  /** Does a call's first step, on a thread that holds its serial executor. */
  public <R> CompletableFuture<R> begin(CallScope call, Supplier<CompletableFuture<R>> work) {
    CompletableFuture<R> outcome = new CompletableFuture<>();
    if (isClosed()) {
      force(call, outcome, StopReason.CLOSED);
      return outcome;
    }
    try {
      var unused =
          work.get()
              .whenComplete((value, failure) -> end(call, outcome, value, Futures.unwrap(failure)));
    } catch (RuntimeException | Error misuse) {
      end(call, outcome, null, misuse);
      throw misuse;
    }
    if (!outcome.isDone()) {
      watch(call, outcome);
    }
    return outcome;
  }

  private void watch(CallScope call, CompletableFuture<?> outcome) {
    pending.put(call, outcome);
    threads.unlessDone(outcome, call.nanosLeft(), () -> expire(call, outcome));
    Futures.whenDone(outcome, () -> pending.remove(call));
    if (isClosed()) {
      call.stop(StopReason.CLOSED);
    }
  }

  private void expire(CallScope call, CompletableFuture<?> outcome) {
    threads.unlessDone(outcome, GRACE.toNanos(), () -> force(call, outcome, StopReason.DEADLINE));
    call.stop(StopReason.DEADLINE);
  }

  private static void enter(Bulkhead<?> bulkhead, CallScope call, CompletableFuture<?> outcome) {
    if (outcome.isDone()) {
      return;
    }
    if (bulkhead.tryAcquirePermit()) {
      call.onEnd(bulkhead::releasePermit);
    } else {
      call.stop(StopReason.BULKHEAD_FULL);
    }
  }

  private static void force(CallScope call, CompletableFuture<?> outcome, StopReason reason) {
    outcome.completeExceptionally(
        call.failure(reason, "a listener or a model's constructor to return")
            .stopped(call.events().attempts(), reason));
  }

  private static <R> void end(
      CallScope call, CompletableFuture<R> outcome, @Nullable R value, @Nullable Throwable thrown) {
    call.end();
    // The copy counts all of the call's requests, and has the stack trace of a blocking caller.
    Throwable failure =
        thrown instanceof DeliveryException last
            ? last.stopped(
                Math.max(last.attempts(), call.events().attempts()),
                last.stopReason().orElse(StopReason.NOT_RETRYABLE))
            : thrown;
    call.events().ended(call.nanosElapsed(), failure);
    if (failure == null) {
      outcome.complete(value);
    } else {
      outcome.completeExceptionally(failure);
    }
  }
}
