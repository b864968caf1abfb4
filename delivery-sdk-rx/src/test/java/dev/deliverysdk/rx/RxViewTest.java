package dev.deliverysdk.rx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.DeliveryListener;
import dev.deliverysdk.query.Field;
import dev.deliverysdk.query.PagedQuery;
import dev.deliverysdk.query.Query;
import dev.deliverysdk.support.Answer;
import dev.deliverysdk.support.Note;
import dev.deliverysdk.support.ViewContract;
import io.reactivex.rxjava3.core.Observable;
import io.reactivex.rxjava3.disposables.Disposable;
import io.reactivex.rxjava3.observers.TestObserver;
import io.reactivex.rxjava3.plugins.RxJavaPlugins;
import io.reactivex.rxjava3.subscribers.TestSubscriber;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RxViewTest extends ViewContract {
  private final List<Throwable> undeliverable = new CopyOnWriteArrayList<>();

  @BeforeEach
  void watchPlugins() {
    RxJavaPlugins.setErrorHandler(undeliverable::add);
  }

  @AfterEach
  void nothingReachedThePlugins() {
    RxJavaPlugins.reset();
    assertThat(undeliverable).isEmpty();
  }

  @Override
  protected <R> Running<R> start(DeliveryClient client, Query<R> query) {
    CompletableFuture<R> outcome = new CompletableFuture<>();
    Disposable subscription =
        RxDeliveryClient.from(client)
            .fetch(query)
            .subscribe(outcome::complete, outcome::completeExceptionally);
    return new Running<>(outcome, subscription::dispose);
  }

  @Override
  protected <T> void stream(DeliveryClient client, PagedQuery<T> query, Consumer<T> sink) {
    RxDeliveryClient.from(client).stream(query)
        .doOnNext(sink::accept)
        .ignoreElements()
        .blockingAwait();
  }

  @Test
  void sourcesAreCold() {
    Observable<Note> source = RxDeliveryClient.from(server.client()).fetch(HELLO);
    await().during(Duration.ofMillis(100)).until(() -> server.requests().isEmpty());

    assertThat(source.repeat(2).toList().blockingGet()).hasSize(2);
    assertThat(server.requests()).hasSize(2);
  }

  @Test
  void aFlowableFetchesOnlyOnDemand() {
    server.answer(page(true, "a", "b"), page(false, "c"));
    TestSubscriber<Note> subscriber =
        RxDeliveryClient.from(server.client()).flowable(Query.items(Note.class)).test(0);
    await().during(Duration.ofMillis(100)).until(() -> server.requests().isEmpty());

    subscriber.requestMore(2).awaitCount(2);
    await().during(Duration.ofMillis(200)).until(() -> server.requests().size() == 1);

    subscriber
        .requestMore(1)
        .awaitDone(10, TimeUnit.SECONDS)
        .assertResult(new Note("a"), new Note("b"), new Note("c"));
  }

  @Test
  void disposingAStreamFreesItsSocket() {
    server.answer(page(true, "a"), Answer.stall());
    DeliveryClient client =
        server.client(b -> b.maxConnections(1).attemptTimeout(Duration.ofMinutes(1)));
    Disposable subscription = RxDeliveryClient.from(client).stream(Query.items(Note.class)).test();
    await().until(() -> server.requests().size() == 2);

    subscription.dispose();

    await().until(() -> server.connectionsOpen() == 0);
  }

  @Test
  void aFailureThatDisposalOvertakesIsDropped() {
    server.answer(Answer.status(400, ""));
    BlockingQueue<Disposable> subscriptions = new LinkedBlockingQueue<>();
    CountDownLatch disposed = new CountDownLatch(2);
    // The call has failed by now, and the subscriber is the next to be told.
    DeliveryListener disposer =
        new DeliveryListener() {
          @Override
          public void onCallEnd(CallEnd end) {
            subscriptions.remove().dispose();
            disposed.countDown();
          }
        };
    RxDeliveryClient rx = RxDeliveryClient.from(server.client(b -> b.listener(disposer)));

    for (Observable<?> source : List.of(rx.fetch(HELLO), rx.stream(Query.items(Note.class)))) {
      TestObserver<Object> observer = new TestObserver<>();
      subscriptions.add(observer);
      long before = disposed.getCount();
      source.subscribe(observer);
      await().during(Duration.ofMillis(100)).until(() -> disposed.getCount() < before);
      observer.assertEmpty();
    }
  }

  @Test
  void aRefusedQueryIsAnErrorSignal() {
    RxDeliveryClient rx = RxDeliveryClient.from(server.client());
    PagedQuery<Note> tooLong = Query.items(Note.class).where(Field.NAME.eq("x".repeat(3000)));

    rx.single(tooLong).test().assertError(IllegalArgumentException.class);
    rx.flowable(tooLong).test().assertError(IllegalArgumentException.class);
  }
}
