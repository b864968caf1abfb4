package dev.deliverysdk.internal.http;

import dev.deliverysdk.internal.engine.Futures;
import dev.deliverysdk.internal.engine.Threads;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/**
 * Handles a pool's events one at a time and in order, on the threads that report them. A lock would
 * not do: HttpCore reports some events while it holds a lock that handling another event needs.
 */
final class EventQueue {
  private final Queue<Runnable> events = new ConcurrentLinkedQueue<>();
  private final AtomicBoolean busy = new AtomicBoolean();
  private final Threads threads;
  private final Runnable afterEach;

  EventQueue(Threads threads, Runnable afterEach) {
    this.threads = threads;
    this.afterEach = afterEach;
  }

  void add(Runnable event) {
    events.add(event);
    while (!events.isEmpty() && busy.compareAndSet(false, true)) {
      try {
        Runnable next = events.poll();
        if (next != null) {
          next.run();
          afterEach.run();
        }
      } finally {
        busy.set(false);
      }
    }
  }

  Future<?> after(long nanos, Runnable event) {
    return threads.after(nanos, () -> add(event));
  }

  void onEnd(CompletableFuture<?> future, Runnable event) {
    Futures.whenDone(future, () -> add(event));
  }

  <T> void onEnd(
      CompletableFuture<T> future, Consumer<T> onSuccess, Consumer<Throwable> onFailure) {
    Futures.whenDone(
        future,
        value -> add(() -> onSuccess.accept(value)),
        failure -> add(() -> onFailure.accept(failure)));
  }
}
