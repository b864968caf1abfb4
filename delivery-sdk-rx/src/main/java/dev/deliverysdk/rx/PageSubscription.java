package dev.deliverysdk.rx;

import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.query.Page;
import dev.deliverysdk.query.PagedQuery;
import io.reactivex.rxjava3.subscribers.SafeSubscriber;
import java.util.Collections;
import java.util.Iterator;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.reactivestreams.Subscriber;
import org.reactivestreams.Subscription;

/**
 * Emits a listing on demand. RxJava's own operators would fetch a page ahead, or report a failure
 * that races with a cancellation to {@code RxJavaPlugins}.
 */
final class PageSubscription<T> implements Subscription {
  private final DeliveryClient client;
  private final Subscriber<? super T> subscriber;
  private final AtomicLong demand = new AtomicLong();

  /** Whoever raises this from zero emits, until it has seen every signal. */
  private final AtomicInteger signals = new AtomicInteger();

  private volatile boolean stopped;
  private volatile @Nullable CompletableFuture<Page<T>> call;
  private Iterator<T> items = Collections.emptyIterator();
  private Optional<PagedQuery<T>> next;

  PageSubscription(DeliveryClient client, PagedQuery<T> first, Subscriber<? super T> subscriber) {
    this.client = client;
    this.next = Optional.of(first);
    this.subscriber = new SafeSubscriber<>(subscriber);
  }

  void start() {
    subscriber.onSubscribe(this);
  }

  @Override
  public void request(long count) {
    demand.accumulateAndGet(count, (had, more) -> had + more < 0 ? Long.MAX_VALUE : had + more);
    signal();
  }

  @Override
  public void cancel() {
    stopped = true;
    CompletableFuture<Page<T>> pending = call;
    if (pending != null) {
      pending.cancel(false);
    }
  }

  private void signal() {
    if (signals.getAndIncrement() != 0) {
      return;
    }
    for (int seen = 1; seen != 0; seen = signals.addAndGet(-seen)) {
      try {
        advance();
      } catch (RuntimeException e) {
        fail(e instanceof CompletionException && e.getCause() != null ? e.getCause() : e);
      }
    }
  }

  private void advance() {
    CompletableFuture<Page<T>> pending = call;
    if (pending != null) {
      if (!pending.isDone()) {
        return;
      }
      call = null;
      Page<T> page = pending.join();
      items = page.items().iterator();
      next = page.next();
    }
    while (!stopped && items.hasNext() && demand.get() > 0) {
      demand.decrementAndGet();
      subscriber.onNext(items.next());
    }
    if (stopped || items.hasNext()) {
      return;
    }
    if (next.isEmpty()) {
      stopped = true;
      subscriber.onComplete();
    } else if (demand.get() > 0) {
      fetch(next.get());
    }
  }

  private void fetch(PagedQuery<T> query) {
    CompletableFuture<Page<T>> started = client.fetchAsync(query);
    call = started;
    var unused = started.whenComplete((page, failure) -> signal());
    if (stopped) {
      started.cancel(false);
    }
  }

  private void fail(Throwable failure) {
    if (!stopped) {
      stopped = true;
      subscriber.onError(failure);
    }
  }
}
