package dev.deliverysdk.retry;

import static dev.deliverysdk.support.Answer.note;
import static dev.deliverysdk.support.Answer.status;
import static dev.deliverysdk.support.Answer.throttled;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;

import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.DeliveryException;
import dev.deliverysdk.DeliveryListener;
import dev.deliverysdk.DeliveryTimeoutException;
import dev.deliverysdk.StopReason;
import dev.deliverysdk.query.Query;
import dev.deliverysdk.support.Answer;
import dev.deliverysdk.support.Content;
import dev.deliverysdk.support.Events;
import dev.deliverysdk.support.Note;
import dev.deliverysdk.support.Server;
import dev.failsafe.CircuitBreaker;
import dev.failsafe.RateLimiter;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The throttle lane, the rate limit and the circuit breaker, on real sockets. */
class BurstTest {
  private static final Query<Note> HELLO = Query.item("hello", Note.class);

  @AutoClose private final Server server = new Server();
  private final Events events = new Events();

  @Test
  void aBurstSlowsDownWhileCdnHitsDoNot() {
    RateLimiter<Object> limit = RateLimiter.burstyBuilder(100, Duration.ofSeconds(1)).build();
    server.answer(
        Answer.depending(
            request ->
                request.path().endsWith("cached")
                    ? Answer.json(Content.single(Content.note("cached")), "X-Cache: MISS, HIT")
                    : limit.tryAcquirePermit() ? note("hello") : throttled("1")));
    DeliveryClient client = server.client(b -> b.listener(events));

    List<CompletableFuture<Note>> burst =
        Stream.generate(() -> client.fetchAsync(HELLO)).limit(350).toList();
    await().until(() -> !events.waits.isEmpty());
    client.fetch(Query.item("cached"));

    assertThat(burst).extracting(CompletableFuture::join).containsOnly(new Note("hello"));
    assertThat(events.waits).noneMatch(wait -> wait.call().path().endsWith("cached"));
  }

  @Test
  void waitingCallsHoldNoThreads() {
    server.answer(throttled("20"));
    DeliveryClient client = server.client(b -> b.maxConnections(2).listener(events));

    List<CompletableFuture<Note>> calls =
        Stream.generate(() -> client.fetchAsync(HELLO)).limit(200).toList();

    await().until(() -> events.waits.size() == calls.size());
    await()
        .until(
            () ->
                Thread.getAllStackTraces().entrySet().stream()
                    .filter(thread -> thread.getKey().getName().startsWith("delivery-worker"))
                    .noneMatch(
                        thread -> Arrays.toString(thread.getValue()).contains("dev.deliverysdk")));
  }

  @Test
  void timeInTheLaneCountsTowardsTheDeadline() {
    server.answer(throttled("0.05"));
    DeliveryClient client =
        server.client(
            b ->
                b.retryPolicy(Server.quickRetries().maxRetries(1000).build())
                    .timeout(Duration.ofSeconds(1)));

    List<CompletableFuture<Note>> calls =
        Stream.generate(() -> client.fetchAsync(HELLO)).limit(30).toList();

    assertThat(calls)
        .extracting(
            call ->
                ((DeliveryException) call.handle((note, failure) -> failure).join()).stopReason())
        .containsOnly(Optional.of(StopReason.DEADLINE));
  }

  @Test
  void aRateLimitSpacesRequestsAndKeepsToTheMinute() {
    DeliveryClient client = server.client(b -> b.rateLimit(20, 10));
    long start = System.nanoTime();

    List<CompletableFuture<Note>> calls =
        Stream.generate(() -> client.fetchAsync(HELLO)).limit(11).toList();
    calls.subList(0, 10).forEach(CompletableFuture::join);

    assertThat(Duration.ofNanos(System.nanoTime() - start))
        .isGreaterThanOrEqualTo(Duration.ofMillis(400));
    await().during(Duration.ofMillis(300)).until(() -> server.requests().size() == 10);
  }

  @Test
  void onlyACallThatQueuesForAPermitReportsAWait() {
    RateLimiter<Object> twoAtOnce = RateLimiter.burstyBuilder(2, Duration.ofHours(1)).build();
    DeliveryClient client = server.client(b -> b.rateLimit(twoAtOnce).listener(events));
    client.fetch(HELLO);
    client.fetch(HELLO);
    assertThat(events.waits).isEmpty();

    DeliveryClient spaced = server.client(b -> b.rateLimit(4, 100).listener(events));
    await()
        .until(
            () -> {
              spaced.fetch(HELLO);
              return !events.waits.isEmpty();
            });
    assertThat(events.waits.get(0).kind()).isEqualTo(DeliveryListener.Wait.Kind.RATE_LIMIT);
  }

  @Test
  void cancelledCallsSpendNoPermits() {
    DeliveryClient client = server.client(b -> b.rateLimit(5, 100));

    Stream.generate(() -> client.fetchAsync(HELLO))
        .limit(500)
        .toList()
        .forEach(call -> call.cancel(false));

    assertThat(client.fetch(HELLO)).isEqualTo(new Note("hello"));
  }

  @Test
  void clientsCanShareAFailsafeLimiter() {
    RateLimiter<Object> shared = RateLimiter.burstyBuilder(1, Duration.ofHours(1)).build();
    server.client(b -> b.rateLimit(shared)).fetch(HELLO);

    assertThatThrownBy(
            () ->
                server
                    .client(b -> b.rateLimit(shared).timeout(Duration.ofMillis(200)))
                    .fetch(HELLO))
        .isInstanceOf(DeliveryTimeoutException.class)
        .hasMessageContaining("waiting for the rate limit");
  }

  @Test
  void waitingForThePoolDoesNotCountAgainstTheApi() {
    CircuitBreaker<Object> breaker = CircuitBreaker.builder().withFailureThreshold(10).build();
    server.answer(Answer.stall());
    DeliveryClient client =
        server.client(
            b -> b.circuitBreaker(breaker).maxConnections(1).timeout(Duration.ofSeconds(1)));

    Stream.generate(() -> client.fetchAsync(HELLO))
        .limit(30)
        .toList()
        .forEach(
            call ->
                assertThatThrownBy(call::join).hasCauseInstanceOf(DeliveryTimeoutException.class));

    assertThat(breaker.isClosed()).isTrue();
  }

  @Test
  void anOutageOpensTheCircuitButA404DoesNot() {
    CircuitBreaker<Object> breaker =
        CircuitBreaker.builder().withFailureThreshold(2).withDelay(Duration.ofHours(1)).build();
    server.answer(
        status(404, ""), status(404, ""), status(503, ""), status(503, ""), note("hello"));
    DeliveryClient client =
        server.client(b -> b.circuitBreaker(breaker).retryPolicy(Server.quickRetries().build()));

    assertThat(
            Stream.generate(() -> catchThrowable(() -> client.fetch(HELLO)).getMessage()).limit(4))
        .containsExactly(
            "HTTP 404 [stopped after 1 attempt: not retryable]",
            "HTTP 404 [stopped after 1 attempt: not retryable]",
            "HTTP 503 [stopped after 2 attempts: circuit open]",
            "The circuit breaker is open [stopped after 0 attempts: circuit open]");
    breaker.halfOpen();
    assertThat(client.fetch(HELLO)).isEqualTo(new Note("hello"));
  }

  @Test
  void anOversizedReplyCountsNeitherWayForTheCircuit() {
    CircuitBreaker<Object> breaker =
        CircuitBreaker.builder().withDelay(Duration.ofHours(1)).build();
    server.answer(
        Answer.json(" ".repeat(5000)),
        Answer.json("{}", "X-Long: " + "x".repeat(100_000)),
        note("hello"));
    DeliveryClient client = server.client(b -> b.circuitBreaker(breaker).maxResponseBytes(4000));

    assertThatThrownBy(() -> client.fetch(HELLO)).hasMessageContaining("limit of 4000 bytes");
    assertThatThrownBy(() -> client.fetch(HELLO))
        .hasMessageContaining("headers are past the limit");

    assertThat(breaker.getExecutionCount()).isZero();
    assertThat(client.fetch(HELLO)).isEqualTo(new Note("hello"));
  }

  @Test
  void aClientThatClosesDuringATrialPassesItsTurnToAnother() {
    CircuitBreaker<Object> breaker =
        CircuitBreaker.builder().withDelay(Duration.ofHours(1)).build();
    breaker.halfOpen();
    server.answer(Answer.stall(), note("hello"));
    CompletableFuture<Note> trial;
    try (DeliveryClient first = server.client(b -> b.circuitBreaker(breaker))) {
      trial = first.fetchAsync(HELLO);
      await().until(() -> server.requests().size() == 1);
    }
    await().until(trial::isDone);

    assertThat(server.client(b -> b.circuitBreaker(breaker)).fetch(HELLO))
        .isEqualTo(new Note("hello"));
  }

  @Test
  void anUnusedTrialIsNotSavedForTheNextOutage() {
    CircuitBreaker<Object> breaker =
        CircuitBreaker.builder().withDelay(Duration.ofHours(1)).build();
    breaker.halfOpen();
    server.answer(Answer.stall(), note("hello"), Answer.stall(), note("hello"));
    Events events = new Events();
    DeliveryClient client = server.client(b -> b.circuitBreaker(breaker).listener(events));
    CompletableFuture<Note> cancelled = client.fetchAsync(HELLO);
    await().until(() -> server.requests().size() == 1);
    cancelled.cancel(false);
    await().until(() -> events.ends.size() == 1);
    breaker.close();
    client.fetch(HELLO);

    breaker.halfOpen();
    CompletableFuture<Note> trial = client.fetchAsync(HELLO);
    await().until(() -> server.requests().size() == 3);

    assertThatThrownBy(() -> client.fetch(HELLO)).hasMessageContaining("circuit open");
    assertThat(trial).isNotDone();
  }

  @Test
  void aCancelledTrialPassesItsTurnOn() {
    CircuitBreaker<Object> breaker =
        CircuitBreaker.builder().withDelay(Duration.ofHours(1)).build();
    breaker.halfOpen();
    server.answer(Answer.stall(), note("hello"));
    DeliveryClient client = server.client(b -> b.circuitBreaker(breaker));
    CompletableFuture<Note> trial = client.fetchAsync(HELLO);
    await().until(() -> server.requests().size() == 1);

    trial.cancel(false);

    await().ignoreExceptions().until(() -> client.fetch(HELLO).equals(new Note("hello")));
  }

  @Test
  void aLookupOfThousandsSplitsKeepsItsOrderAndResendsOnlyTheThrottledPart() {
    List<String> codenames =
        IntStream.range(0, 3000).mapToObj(i -> "note_" + (i * 7919 % 3001)).toList();
    AtomicBoolean throttledOnce = new AtomicBoolean();
    server.answer(
        Answer.depending(
            request -> {
              List<String> asked =
                  List.of(request.parameter("system.codename[in]").orElseThrow().split(","));
              if (asked.contains("note_500") && !throttledOnce.getAndSet(true)) {
                return throttled("0.05");
              }
              return Answer.json(
                  Content.listing(
                      asked.stream()
                          .filter(name -> !name.equals("note_9"))
                          .sorted()
                          .map(Content::note)
                          .toList(),
                      false));
            }));

    List<Note> notes =
        server.client().fetch(Query.items(Note.class).depth(0).byCodenames(codenames));

    assertThat(notes)
        .extracting(Note::title)
        .isEqualTo(codenames.stream().filter(name -> !name.equals("note_9")).toList());
    List<String> urls =
        server.requests().stream().map(request -> server.url() + request.target()).toList();
    assertThat(urls)
        .allMatch(url -> url.length() <= 2000)
        .hasSize(Set.copyOf(urls).size() + 1)
        .hasSizeLessThan(25);
  }

  @Test
  void aLookupHalvesAPartThatHasTooManyLinkedItems() {
    server.answer(
        Answer.depending(
            request -> {
              List<String> asked =
                  List.of(request.parameter("system.codename[in]").orElseThrow().split(","));
              return asked.size() > 1
                  ? status(400, Content.error(6, "Too many."))
                  : Answer.json(Content.listing(List.of(Content.note(asked.get(0))), false));
            }));
    DeliveryClient client = server.client();

    assertThat(client.fetch(Query.items(Note.class).byCodenames(List.of("c", "a", "c", "b"))))
        .extracting(Note::title)
        .containsExactly("c", "a", "c", "b");
    assertThat(client.fetch(Query.items(Note.class).byCodenames(List.of()))).isEmpty();
  }
}
