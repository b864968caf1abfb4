package dev.deliverysdk.retry;

import static dev.deliverysdk.support.Site.held;
import static dev.deliverysdk.support.Site.soon;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.DeliveryException;
import dev.deliverysdk.StopReason;
import dev.deliverysdk.cache.DeliveryCache;
import dev.deliverysdk.query.Query;
import dev.deliverysdk.support.Answer;
import dev.deliverysdk.support.Events;
import dev.deliverysdk.support.Logs;
import dev.deliverysdk.support.Note;
import dev.deliverysdk.support.Server;
import dev.failsafe.Bulkhead;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What many calls together do to an API that is down, and to the threads that wait for it. */
class RetryBudgetTest {
  private static final Query<Note> HELLO = Query.item("hello", Note.class);
  private static final Answer DOWN = Answer.status(503, "");

  @AutoClose private final Server server = new Server();

  @AutoClose("shutdownNow")
  private final ExecutorService threads = Executors.newCachedThreadPool();

  private final Events events = new Events();

  @Test
  void anOutageCostsLittleMoreThanOneRequestACall() {
    server.answer(DOWN);
    DeliveryClient client = server.client(b -> b.retryPolicy(backoffOf(400).maxRetries(2).build()));

    List<CompletableFuture<Note>> calls =
        Stream.generate(() -> client.fetchAsync(HELLO)).limit(1000).toList();

    assertThat(calls)
        .map(RetryBudgetTest::failureOf)
        .allMatch(failure -> failure.getMessage().startsWith("HTTP 503"))
        .anyMatch(failure -> failure.stopReason().equals(Optional.of(StopReason.OUT_OF_BUDGET)))
        .anyMatch(failure -> failure.attempts() == 3);
    assertThat(server.requests().size()).isLessThanOrEqualTo(1300);
  }

  @Test
  void retriesLogAFewWarningsAndCountTheRest() {
    server.answer(DOWN);
    DeliveryClient client = server.client(b -> b.retryPolicy(Server.quickRetries().build()));
    long start = System.nanoTime();

    try (Logs logs = new Logs("dev.deliverysdk.retry")) {
      for (int n = 0; n < 20; n++) {
        assertThat(failureOf(client.fetchAsync(HELLO)).attempts())
            .as("a lone call gets all its retries")
            .isEqualTo(6);
      }
      long periods = 1 + Duration.ofNanos(System.nanoTime() - start).toSeconds() / 5;
      assertThat(logs.lines()).hasSize(100);
      assertThat((long) logs.warnings()).isBetween(10L, 10 * (periods + 1));
    }
  }

  @Test
  void aBriefOutageUnderLoadFailsNoCall() {
    server.answer(DOWN);
    DeliveryClient client =
        server.client(b -> b.retryPolicy(backoffOf(100).maxRetries(200).build()).listener(events));
    List<CompletableFuture<Note>> calls =
        Stream.generate(() -> client.fetchAsync(HELLO)).limit(100).toList();
    soon().until(() -> events.waits.size() >= 400);

    server.answer(Answer.note("hello"));

    assertThat(calls).map(CompletableFuture::join).containsOnly(new Note("hello"));
  }

  @Test
  void skippedRetriesAreNotLostToACallThatNeedsThemLater() {
    Map<String, AtomicInteger> failures = new ConcurrentHashMap<>();
    server.answer(
        Answer.depending(
            request ->
                failures
                            .computeIfAbsent(request.path(), path -> new AtomicInteger())
                            .incrementAndGet()
                        <= 3
                    ? DOWN
                    : Answer.note("hello")));
    DeliveryClient client = server.client();

    var calls =
        IntStream.range(0, 40)
            .mapToObj(n -> client.fetchAsync(Query.item("n" + n, Note.class)))
            .toList();

    assertThat(calls).map(CompletableFuture::join).containsOnly(new Note("hello"));
  }

  @Test
  void callsThatQueuedBehindAStallComeBackAtTheApisRate() {
    CountDownLatch release = new CountDownLatch(1);
    server.answer(held(release, Answer.note("hello")));
    DeliveryClient client =
        server.client(b -> b.maxConnections(10).attemptTimeout(Duration.ofMinutes(1)));
    List<CompletableFuture<Note>> calls =
        Stream.generate(() -> client.fetchAsync(HELLO)).limit(111).toList();
    soon().pollDelay(Duration.ofMillis(2100)).until(() -> server.requests().size() == 10);

    long end = System.nanoTime();
    release.countDown();

    assertThat(calls).map(CompletableFuture::join).containsOnly(new Note("hello"));
    assertThat(Duration.ofNanos(server.lastRequest().nanos() - end))
        .isGreaterThanOrEqualTo(Duration.ofMillis(950));
  }

  static Stream<Answer> trouble() {
    return Stream.of(
        Answer.throttled("20"), Answer.status(503, "", "Retry-After: 20"), Answer.stall());
  }

  @ParameterizedTest
  @MethodSource("trouble")
  void onlyAsManyThreadsWaitForAnApiInTroubleAsTheBulkheadAllows(Answer trouble) {
    Bulkhead<Object> bulkhead = Bulkhead.of(3);
    DeliveryClient client =
        server.client(b -> b.bulkhead(bulkhead).cache(DeliveryCache.builder().build()));
    client.fetch(HELLO);
    server.answer(trouble);

    var calls =
        IntStream.range(0, 20)
            .mapToObj(
                n ->
                    CompletableFuture.supplyAsync(
                        () -> client.fetch(Query.item("n" + n / 2)), threads))
            .toList();
    soon().until(() -> calls.stream().filter(CompletableFuture::isDone).count() == 17);

    assertThat(calls)
        .filteredOn(CompletableFuture::isDone)
        .map(call -> failureOf(call).stopReason().orElseThrow())
        .containsOnly(StopReason.BULKHEAD_FULL);
    assertThat(client.fetch(HELLO)).isEqualTo(new Note("hello"));
    client.close();
    calls.forEach(RetryBudgetTest::failureOf);
    assertThat(Stream.generate(bulkhead::tryAcquirePermit).limit(4))
        .containsExactly(true, true, true, false);
  }

  @Test
  void callsToAHealthyApiNeverCount() {
    Bulkhead<Object> full = Bulkhead.of(1);
    assertThat(full.tryAcquirePermit()).isTrue();

    assertThat(server.client(b -> b.bulkhead(full)).fetch(HELLO)).isEqualTo(new Note("hello"));
  }

  @Test
  void aSlowQueryDoesNotCountWhileTheApiAnswersOthers() {
    Bulkhead<Object> full = Bulkhead.of(1);
    assertThat(full.tryAcquirePermit()).isTrue();
    server.answer(
        Answer.depending(
            request ->
                Answer.note("hello")
                    .after(Duration.ofMillis(request.path().endsWith("slow") ? 2300 : 20))));
    DeliveryClient client = server.client(b -> b.bulkhead(full));
    client.fetch(HELLO);

    var slow =
        CompletableFuture.supplyAsync(() -> client.fetch(Query.item("slow", Note.class)), threads);
    while (!slow.isDone()) {
      client.fetchAsync(HELLO).join();
    }

    assertThat(slow.join()).isEqualTo(new Note("hello"));
  }

  @Test
  void aBlipFailsNoCallEvenWithOneRetry() {
    Set<String> seen = ConcurrentHashMap.newKeySet();
    server.answer(
        Answer.depending(
            request ->
                seen.add(request.path())
                    ? DOWN
                    : Answer.note("hello").after(Duration.ofMillis(200))));
    DeliveryClient client = server.client(b -> b.retryPolicy(backoffOf(20).maxRetries(1).build()));

    var calls =
        IntStream.range(0, 60)
            .mapToObj(n -> client.fetchAsync(Query.item("n" + n, Note.class)))
            .toList();

    assertThat(calls).map(CompletableFuture::join).containsOnly(new Note("hello"));
  }

  private static DeliveryRetryPolicy.Builder backoffOf(int millis) {
    return DeliveryRetryPolicy.builder()
        .backoff(Duration.ofMillis(millis), Duration.ofMillis(millis));
  }

  private static DeliveryException failureOf(CompletableFuture<?> call) {
    return (DeliveryException) catchThrowable(call::join).getCause();
  }
}
