package dev.deliverysdk.rx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.query.Field;
import dev.deliverysdk.query.PagedQuery;
import dev.deliverysdk.query.Query;
import dev.deliverysdk.support.Answer;
import dev.deliverysdk.support.Note;
import dev.deliverysdk.support.ViewContract;
import io.reactivex.rxjava3.core.Observable;
import io.reactivex.rxjava3.disposables.Disposable;
import io.reactivex.rxjava3.plugins.RxJavaPlugins;
import io.reactivex.rxjava3.subscribers.TestSubscriber;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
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
  void failuresThatRaceWithDisposalAreDropped() {
    server.answer(Answer.status(400, ""));
    RxDeliveryClient rx = RxDeliveryClient.from(server.client());
    Random random = new Random(1);

    for (int i = 0; i < 400; i++) {
      Observable<?> source = i % 2 == 0 ? rx.fetch(HELLO) : rx.stream(Query.items(Note.class));
      Disposable subscription = source.subscribe(value -> {}, failure -> {});
      LockSupport.parkNanos(random.nextInt(1_500_000));
      subscription.dispose();
    }

    await().during(Duration.ofMillis(200)).until(undeliverable::isEmpty);
  }

  @Test
  void aRefusedQueryIsAnErrorSignal() {
    RxDeliveryClient rx = RxDeliveryClient.from(server.client());
    PagedQuery<Note> tooLong = Query.items(Note.class).where(Field.NAME.eq("x".repeat(3000)));

    rx.single(tooLong).test().assertError(IllegalArgumentException.class);
    rx.flowable(tooLong).test().assertError(IllegalArgumentException.class);
  }
}
