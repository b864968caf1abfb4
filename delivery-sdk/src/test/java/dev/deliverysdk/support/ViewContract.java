package dev.deliverysdk.support;

import static dev.deliverysdk.support.Answer.json;
import static dev.deliverysdk.support.Answer.note;
import static dev.deliverysdk.support.Answer.stall;
import static dev.deliverysdk.support.Answer.status;
import static dev.deliverysdk.support.Answer.throttled;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.deliverysdk.DeliveryApiException;
import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.DeliveryException;
import dev.deliverysdk.DeliveryListener;
import dev.deliverysdk.DeliveryTimeoutException;
import dev.deliverysdk.StopReason;
import dev.deliverysdk.query.DeliveryResponse;
import dev.deliverysdk.query.PagedQuery;
import dev.deliverysdk.query.Query;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** What the blocking, future and Rx views must all do alike. */
public abstract class ViewContract {
  protected static final Query<Note> HELLO = Query.item("hello", Note.class);

  @AutoClose protected final Server server = new Server();

  /** A call under way, whose outcome holds exactly what the view's user would get. */
  public record Running<R>(CompletableFuture<R> outcome, Runnable cancel) {}

  protected abstract <R> Running<R> start(DeliveryClient client, Query<R> query);

  protected abstract <T> void stream(DeliveryClient client, PagedQuery<T> query, Consumer<T> sink);

  @Test
  void givesTypedContent() {
    assertThat(start(server.client(), HELLO).outcome().join()).isEqualTo(new Note("hello"));
    assertThat(server.lastRequest().target()).isEqualTo("/" + Server.ENVIRONMENT + "/items/hello");
  }

  @Test
  void waitsAsToldAndRetries() {
    server.answer(throttled("0.3"), status(503, ""), note("hello"));

    DeliveryResponse<Note> response = start(server.client(), HELLO.withResponse()).outcome().join();

    assertThat(response.value()).isEqualTo(new Note("hello"));
    assertThat(response.attempts()).isEqualTo(3);
    assertThat(server.gapBefore(1)).isGreaterThanOrEqualTo(Duration.ofMillis(300));
  }

  @Test
  void failsWithTheExceptionItself() {
    server.answer(status(404, Content.error(100, "No such item.")));

    assertThat(failureOf(start(server.client(), HELLO)))
        .isInstanceOf(DeliveryApiException.class)
        .hasMessage(
            "HTTP 404: No such item. (error code 100) (request ID req-1) [stopped after 1 attempt: not retryable]");
  }

  @Test
  void optionalIsEmptyOnlyForAMissingItem() {
    server.answer(
        status(404, Content.error(100, "No such item.")), status(404, "No such environment"));
    DeliveryClient client = server.client();

    assertThat(start(client, Query.item("gone").optional()).outcome().join()).isEmpty();
    assertThat(failureOf(start(client, Query.item("gone").optional())))
        .isInstanceOf(DeliveryApiException.class);
  }

  @Test
  void endsAtTheDeadline() {
    server.answer(stall());

    Throwable failure =
        failureOf(start(server.client(b -> b.timeout(Duration.ofMillis(300))), HELLO));

    assertThat(failure)
        .isInstanceOf(DeliveryTimeoutException.class)
        .hasMessageEndingWith("deadline]");
  }

  @Test
  void cancellingMidBodyFreesTheSocket() {
    server.answer(note("warm"), stall());
    DeliveryClient client =
        server.client(b -> b.maxConnections(1).attemptTimeout(Duration.ofMinutes(1)));
    start(client, HELLO).outcome().join();
    Running<Note> call = start(client, HELLO);
    await().until(() -> server.requests().size() == 2);

    call.cancel().run();

    await().until(() -> server.connectionsOpen() == 0);
    await().during(Duration.ofMillis(300)).until(() -> server.requests().size() == 2);
  }

  @Test
  void cancellingMidWaitSendsNothingMore() throws InterruptedException {
    server.answer(throttled("0.7"));
    CountDownLatch waiting = new CountDownLatch(1);
    Running<Note> call = start(server.client(b -> b.listener(onWait(waiting))), HELLO);
    waiting.await();

    call.cancel().run();

    await().during(Duration.ofSeconds(1)).until(() -> server.requests().size() == 1);
  }

  @Test
  void closingEndsCallsMidBodyAndMidWait() throws InterruptedException {
    server.answer(throttled("20"), stall());
    CountDownLatch waiting = new CountDownLatch(1);
    DeliveryClient client = server.client(b -> b.listener(onWait(waiting)));
    List<Running<Note>> calls =
        new ArrayList<>(List.of(start(client, HELLO), start(client, HELLO)));
    waiting.await();
    await().until(() -> server.requests().size() == 2);

    client.close();
    calls.add(start(client, HELLO));

    for (Running<Note> call : calls) {
      assertThat(((DeliveryException) failureOf(call)).stopReason()).contains(StopReason.CLOSED);
    }
    await().until(() -> server.connectionsOpen() == 0);
    assertThat(server.requests()).hasSize(2);
  }

  @Test
  void streamsInBoundedPagesUpToTheLimit() {
    server.answer(page(true, "a", "b"), page(true, "c", "d"), page(true, "e"));
    List<String> titles = new ArrayList<>();

    stream(
        server.client(),
        Query.items(Note.class).skip(1).pageSize(2).limit(5),
        note -> titles.add(note.title()));

    assertThat(titles).containsExactly("a", "b", "c", "d", "e");
    assertThat(server.requests())
        .extracting(request -> request.parameters().subList(1, 3))
        .containsExactly(
            List.of("skip=1", "limit=2"),
            List.of("skip=3", "limit=2"),
            List.of("skip=5", "limit=1"));
  }

  @Test
  void streamsAFeedPastAnEmptyPage() {
    server.answer(
        json(Content.listing(List.of(Content.note("a")), false), "X-Continuation: +one/="),
        json(Content.listing(List.of(), false), "X-Continuation: two"),
        page(false, "b"));
    List<String> titles = new ArrayList<>();

    stream(server.client(), Query.feed(Note.class), note -> titles.add(note.title()));

    assertThat(titles).containsExactly("a", "b");
    assertThat(server.requests())
        .extracting(request -> request.headers().get("x-continuation"))
        .containsExactly(null, "+one/=", "two");
  }

  @Test
  void aFailureOnALaterPageIsThrown() {
    server.answer(page(true, "a"), status(403, Content.error(3, "Revoked.")));
    List<Note> notes = new ArrayList<>();

    assertThatThrownBy(() -> stream(server.client(), Query.items(Note.class), notes::add))
        .isInstanceOf(DeliveryApiException.class);
    assertThat(notes).containsExactly(new Note("a"));
  }

  protected static Answer page(boolean hasMore, String... codenames) {
    return json(Content.listing(Stream.of(codenames).map(Content::note).toList(), hasMore));
  }

  private static Throwable failureOf(Running<?> call) {
    return call.outcome().handle((value, failure) -> failure).join();
  }

  private static DeliveryListener onWait(CountDownLatch latch) {
    return new DeliveryListener() {
      @Override
      public void onWait(Wait wait) {
        latch.countDown();
      }
    };
  }
}
