package dev.deliverysdk.retry;

import static dev.deliverysdk.support.Answer.note;
import static dev.deliverysdk.support.Answer.status;
import static dev.deliverysdk.support.Answer.throttled;
import static dev.deliverysdk.support.Server.quickRetries;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.awaitility.Awaitility.await;

import dev.deliverysdk.DeliveryApiException;
import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.DeliveryClientBuilder;
import dev.deliverysdk.DeliveryListener;
import dev.deliverysdk.StopReason;
import dev.deliverysdk.query.Query;
import dev.deliverysdk.support.Answer;
import dev.deliverysdk.support.Events;
import dev.deliverysdk.support.Note;
import dev.deliverysdk.support.Server;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RetryAfterTest {
  private static final Query<Note> HELLO = Query.item("hello", Note.class);
  private static final String SERVER_DATE = "Date: Sun, 06 Nov 2033 08:49:30 GMT";

  @AutoClose private final Server server = new Server();
  private final Events events = new Events();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      7                               | 7000
      2.4                             | 2400
      007                             | 7000
      Sun, 06 Nov 2033 08:49:37 GMT   | 7000
      Sunday, 06-Nov-33 08:49:37 GMT  | 7000
      Sun Nov  6 08:49:37 2033        | 7000
      Wed Nov 16 08:49:30 2033        | 864000000
      """)
  void readsSecondsAndEveryFormOfDateByTheServersClock(String header, long millis) {
    server.answer(status(503, "", "Retry-After: " + header, SERVER_DATE));

    assertThat(failure(b -> b.retryPolicy(DeliveryRetryPolicy.none())).retryAfter())
        .contains(Duration.ofMillis(millis));
  }

  @Test
  void usesOurClockOnlyWithoutADate() {
    String inTenMinutes =
        DateTimeFormatter.RFC_1123_DATE_TIME.format(
            OffsetDateTime.now(ZoneOffset.UTC).plusMinutes(10));
    server.answer(throttled(inTenMinutes));

    assertThat(failure(b -> b).retryAfter().orElseThrow())
        .isBetween(Duration.ofMinutes(9), Duration.ofMinutes(10));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"-7", "Sun, 06 Nov 2033 07:49:30 GMT", "0", "soon", "NaN", "Infinity", "1e3", ""})
  void anUnusableValueMeansOrdinaryBackoff(String header) {
    server.answer(status(429, "", "Retry-After: " + header, SERVER_DATE));
    DeliveryRetryPolicy policy =
        quickRetries().backoff(Duration.ofMillis(10), Duration.ofMillis(10)).build();

    DeliveryApiException failure = failure(b -> b.retryPolicy(policy));

    assertThat(failure.retryAfter()).isEmpty();
    assertThat(failure).hasMessageContaining("6 attempts");
    assertThat(IntStream.range(1, 6).mapToObj(server::gapBefore))
        .allMatch(gap -> gap.toMillis() >= 5);
  }

  @ParameterizedTest
  @ValueSource(strings = {"61", "86400", "99999999999999999999999999999"})
  void aWaitAboveTheMaximumFailsAtOnce(String header) {
    server.answer(throttled(header));

    DeliveryApiException failure = failure(b -> b.timeout(ChronoUnit.FOREVER.getDuration()));

    assertThat(failure.stopReason()).contains(StopReason.WAIT_TOO_LONG);
    assertThat(failure.retryAfter().orElseThrow()).isGreaterThan(Duration.ofSeconds(60));
    assertThat(server.requests()).hasSize(1);
  }

  @Test
  void aWaitBeyondTheDeadlineFailsWithoutWaiting() {
    server.answer(throttled("20"));

    DeliveryApiException failure = failure(b -> b.timeout(Duration.ofSeconds(5)).listener(events));

    assertThat(failure.stopReason()).contains(StopReason.DEADLINE);
    assertThat(failure.retryAfter()).contains(Duration.ofSeconds(20));
    assertThat(events.waits).isEmpty();
    assertThat(server.requests()).hasSize(1);
  }

  @Test
  void jitterNeverTurnsAWaitThatFitsIntoAFailure() {
    server.answer(throttled("1000"));
    DeliveryRetryPolicy patient =
        DeliveryRetryPolicy.builder().maxRetryAfter(Duration.ofSeconds(1000)).build();
    DeliveryClient client =
        server.client(
            b -> b.retryPolicy(patient).timeout(Duration.ofSeconds(1030)).listener(events));

    List<CompletableFuture<Note>> calls =
        Stream.generate(() -> client.fetchAsync(HELLO)).limit(20).toList();

    await().until(() -> events.waits.size() == 20);
    assertThat(calls).noneMatch(CompletableFuture::isDone);
  }

  @Test
  void theBackoffWinsWhenItIsLonger() {
    server.answer(throttled("0.001"), note("hello"));

    server.client().fetch(HELLO);

    assertThat(server.gapBefore(1)).isGreaterThanOrEqualTo(Duration.ofMillis(100));
  }

  @Test
  void aHundredThrottledCallsReturnNeitherEarlyNorTogether() {
    Set<String> seen = ConcurrentHashMap.newKeySet();
    server.answer(
        Answer.depending(request -> seen.add(request.path()) ? throttled("1") : note("hello")));
    DeliveryClient client = server.client(b -> b.listener(events));

    IntStream.range(0, 100)
        .mapToObj(i -> client.fetchAsync(Query.item("n" + i)))
        .toList()
        .forEach(CompletableFuture::join);

    assertThat(
            server.requests().stream()
                .collect(Collectors.groupingBy(Server.Received::path))
                .values())
        .hasSize(100)
        .allSatisfy(
            pair ->
                assertThat(pair.get(1).nanos() - pair.get(0).nanos())
                    .isGreaterThanOrEqualTo(1_000_000_000L));
    List<Long> waits =
        events.waits.stream()
            .filter(wait -> wait.kind() == DeliveryListener.Wait.Kind.RETRY_AFTER)
            .map(wait -> wait.duration().toMillis())
            .toList();
    assertThat(waits)
        .allMatch(millis -> millis >= 1000 && millis <= 1150)
        .anyMatch(millis -> millis < 1050)
        .anyMatch(millis -> millis > 1100);
  }

  private DeliveryApiException failure(UnaryOperator<DeliveryClientBuilder> settings) {
    return catchThrowableOfType(
        DeliveryApiException.class, () -> server.client(settings).fetch(HELLO));
  }
}
