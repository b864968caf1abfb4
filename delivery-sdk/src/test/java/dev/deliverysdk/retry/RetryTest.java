package dev.deliverysdk.retry;

import static dev.deliverysdk.support.Answer.note;
import static dev.deliverysdk.support.Answer.raw;
import static dev.deliverysdk.support.Answer.status;
import static dev.deliverysdk.support.Answer.throttled;
import static dev.deliverysdk.support.Server.quickRetries;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.deliverysdk.DeliveryApiException;
import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.DeliveryException;
import dev.deliverysdk.DeliveryListener;
import dev.deliverysdk.DeliveryMappingException;
import dev.deliverysdk.DeliveryTransportException;
import dev.deliverysdk.StopReason;
import dev.deliverysdk.query.Query;
import dev.deliverysdk.support.Answer;
import dev.deliverysdk.support.Content;
import dev.deliverysdk.support.Events;
import dev.deliverysdk.support.Logs;
import dev.deliverysdk.support.Note;
import dev.deliverysdk.support.Server;
import dev.failsafe.RetryPolicy;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RetryTest {
  private static final Query<Note> HELLO = Query.item("hello", Note.class);

  @AutoClose private final Server server = new Server();
  private final Events events = new Events();

  @Test
  void hasTheDocumentedDefaults() {
    DeliveryRetryPolicy policy = DeliveryRetryPolicy.defaults();

    assertThat(List.of(policy.maxRetries(), policy.maxThrottleRetries())).containsExactly(5, 0);
    assertThat(List.of(policy.initialBackoff(), policy.maxBackoff(), policy.maxRetryAfter()))
        .containsExactly(Duration.ofMillis(200), Duration.ofSeconds(10), Duration.ofSeconds(60));
    assertThat(List.of(policy.backoffFactor(), policy.jitter())).containsExactly(2.0, 0.5);
  }

  @ParameterizedTest
  @ValueSource(ints = {408, 429, 500, 502, 503, 504})
  void retriesFiveTimesAndNoLayerMore(int status) {
    server.answer(status(status, Content.error(7, "Trouble.")));

    DeliveryApiException failure = fails(DeliveryApiException.class, client(quickRetries()));

    assertThat(server.requests()).hasSize(6);
    assertThat(failure.attempts()).isEqualTo(6);
    assertThat(failure.stopReason()).contains(StopReason.OUT_OF_ATTEMPTS);
    assertThat(failure.status()).isEqualTo(status);
    assertThat(failure.apiMessage()).isEqualTo("Trouble.");
    assertThat(failure.errorCode()).hasValue(7);
    assertThat(failure.specificCode()).hasValue(0);
    assertThat(failure.requestId()).contains("req-1");
    assertThat(events.waits)
        .as("no wait after the last attempt")
        .filteredOn(wait -> wait.kind() == DeliveryListener.Wait.Kind.BACKOFF)
        .hasSize(5);
  }

  @ParameterizedTest
  @ValueSource(ints = {301, 400, 401, 403, 404, 405, 414, 501, 505})
  void retriesNoOtherStatus(int status) {
    server.answer(status(status, "Plain words", "Retry-After: 1"));

    DeliveryApiException failure = fails(DeliveryApiException.class, client(quickRetries()));

    assertThat(server.requests()).hasSize(1);
    assertThat(failure.apiMessage()).isEqualTo("Plain words");
    assertThat(failure.stopReason()).contains(StopReason.NOT_RETRYABLE);
  }

  @Test
  void retriesResetsCutBodiesAndStalls() {
    server.answer(
        Answer.reset(),
        raw("HTTP/1.1 200 OK\r\nContent-Length: 500\r\n\r\n{\"item\":"),
        raw("HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n8\r\n{\"item\":\r\n"),
        raw("HTTP/1.1 200 OK\r\nConnection: close\r\n\r\n{\"item\":{\"sys"),
        raw("garbage\r\n\r\n"),
        Answer.stall(),
        note("hello"));
    DeliveryClient client =
        server.client(
            b ->
                b.retryPolicy(quickRetries().maxRetries(20).build())
                    .attemptTimeout(Duration.ofSeconds(1))
                    .listener(events));

    assertThat(client.fetch(HELLO)).isEqualTo(new Note("hello"));
    assertThat(events.attempts)
        .extracting(
            attempt ->
                attempt.failure().map(Object::getClass).map(Class::getSimpleName).orElse("ok"))
        .contains("DeliveryTransportException", "DeliveryTimeoutException")
        .endsWith("ok")
        .hasSizeGreaterThanOrEqualTo(7);
  }

  @Test
  void retriesARefusedConnection() throws IOException {
    server.close();

    assertThat(fails(DeliveryTransportException.class, client(quickRetries())).attempts())
        .isEqualTo(6);
  }

  @Test
  void doesNotRetryBrokenJsonThatArrivedWhole() {
    server.answer(Answer.json("{\"item\":{"));

    assertThat(fails(DeliveryMappingException.class, client(quickRetries())).attempts())
        .isEqualTo(1);
  }

  @Test
  void survivesGatewayPagesOrQuotesThem() {
    Answer html =
        status(502, "<html><body><h1>Bad\r\nGateway</h1>" + "x".repeat(5000) + "</body></html>");
    server.answer(status(504, ""), html, note("hello"), html);
    DeliveryClient client = client(quickRetries());

    assertThat(client.fetch(HELLO)).isEqualTo(new Note("hello"));
    assertThat(fails(DeliveryApiException.class, client).getMessage())
        .startsWith("HTTP 502: Bad Gateway xxx")
        .hasSizeLessThan(400);
  }

  @Test
  void noneMakesExactlyOneRequest() {
    server.answer(status(503, "", "Retry-After: 1"), raw(""), Answer.reset());
    DeliveryClient client = server.client(b -> b.retryPolicy(DeliveryRetryPolicy.none()));

    for (int calls = 1; calls <= 3; calls++) {
      assertThat(fails(DeliveryException.class, client).attempts()).isEqualTo(1);
      assertThat(server.requests()).hasSize(calls);
    }
  }

  @Test
  void backoffDoublesToItsCapAndIsDrawnFromTheUpperHalf() {
    server.answer(status(500, ""));
    DeliveryClient client =
        client(DeliveryRetryPolicy.builder().backoff(Duration.ofMillis(2), Duration.ofMillis(16)));
    List<Long> steps = List.of(2_000_000L, 4_000_000L, 8_000_000L, 16_000_000L, 16_000_000L);

    for (int call = 0; call < 10; call++) {
      fails(DeliveryApiException.class, client);
    }

    assertThat(events.waits)
        .hasSize(50)
        .extracting(DeliveryListener.Wait::duration)
        .doesNotHaveDuplicates();
    for (int i = 0; i < 50; i++) {
      assertThat(events.waits.get(i).duration().toNanos())
          .isBetween(steps.get(i % 5) / 2, steps.get(i % 5));
    }
  }

  @Test
  void everythingIsConfigurable() {
    server.answer(status(404, ""));

    fails(
        DeliveryApiException.class,
        client(quickRetries().statuses(Set.of(404)).maxRetries(3).jitter(0).backoffFactor(3)));

    assertThat(events.waits)
        .extracting(wait -> wait.duration().toMillis())
        .containsExactly(1L, 3L, 4L);
  }

  @Test
  void throttleRetriesAreSpentFirstAndOnlyOnUsable429s() {
    server.answer(throttled("0.01"), status(503, "", "Retry-After: 0.01"), throttled("0.01"));
    assertThat(
            fails(
                    DeliveryApiException.class,
                    client(quickRetries().maxRetries(2).maxThrottleRetries(3)))
                .attempts())
        .isEqualTo(6);

    server.answer(throttled("soon"));
    assertThat(
            fails(
                    DeliveryApiException.class,
                    client(quickRetries().maxRetries(2).maxThrottleRetries(3)))
                .attempts())
        .isEqualTo(3);
  }

  @Test
  void unlimitedThrottleRetriesEndAtTheDeadline() {
    server.answer(throttled("0.01"));
    DeliveryRetryPolicy policy =
        quickRetries().maxRetries(0).maxThrottleRetries(DeliveryRetryPolicy.UNLIMITED).build();

    DeliveryException failure =
        fails(
            DeliveryException.class,
            server.client(b -> b.retryPolicy(policy).timeout(Duration.ofMillis(1500))));

    assertThat(failure.stopReason()).contains(StopReason.DEADLINE);
    assertThat(failure.attempts()).isGreaterThan(1);
  }

  @Test
  void aFailsafePolicyOfTheUsersOwnSeesOurExceptions() {
    server.answer(status(404, ""), Answer.reset(), note("hello"), status(404, ""));
    List<Class<?>> seen = new CopyOnWriteArrayList<>();
    List<String> threads = new CopyOnWriteArrayList<>();
    RetryPolicy<Object> own =
        RetryPolicy.builder()
            .handle(DeliveryException.class)
            .withMaxRetries(2)
            .withDelay(Duration.ofMillis(5))
            .onRetry(
                event -> {
                  seen.add(event.getLastException().getClass());
                  threads.add(Thread.currentThread().getName());
                })
            .build();
    DeliveryClient client = server.client(b -> b.retryPolicy(own));

    assertThat(client.fetchAsync(HELLO))
        .succeedsWithin(Duration.ofMinutes(1))
        .isEqualTo(new Note("hello"));
    assertThat(seen).containsExactly(DeliveryApiException.class, DeliveryTransportException.class);
    assertThat(threads)
        .as("never the common pool")
        .allMatch(name -> name.startsWith("delivery-worker"));
    assertThat(fails(DeliveryApiException.class, client))
        .hasMessageEndingWith("3 attempts: out of attempts]");
  }

  @Test
  void theDeadlineBindsAPolicyOfTheUsersOwn() {
    server.answer(status(500, ""));
    RetryPolicy<Object> endless =
        RetryPolicy.builder().withMaxRetries(-1).withDelay(Duration.ofMillis(20)).build();

    assertThat(
            fails(
                    DeliveryException.class,
                    server.client(b -> b.retryPolicy(endless).timeout(Duration.ofMillis(300))))
                .stopReason())
        .contains(StopReason.DEADLINE);
  }

  @Test
  void aFaultInThePolicyFailsTheCall() {
    server.answer(status(500, ""));
    RetryPolicy<Object> faulty =
        RetryPolicy.builder()
            .withDelayFn(
                context -> {
                  throw new IllegalStateException("my bug");
                })
            .build();

    assertThatThrownBy(() -> server.client(b -> b.retryPolicy(faulty)).fetch(HELLO))
        .hasMessage("my bug");
  }

  @Test
  void eachRetryLogsOneLine() {
    server.answer(status(503, "Down\nfor now"), throttled("0.05"), note("hello"));
    try (Logs logs = new Logs("dev.deliverysdk.retry")) {
      client(quickRetries()).fetch(Query.item("hello").language("secret"));

      assertThat(logs.lines()).hasSize(2);
      assertThat(logs.lines().get(0))
          .matches(
              "GET /items/hello: attempt 1 of 6 failed, retrying in \\d+ ms: HTTP 503: Down for now");
      assertThat(logs.lines().get(1))
          .contains("attempt 2 of 6", "HTTP 429")
          .doesNotContain("secret");
    }
  }

  @Test
  void theListenerTellsTheLastAttemptFromTheWholeCall() {
    server.answer(throttled("0.2"), note("hello"));

    client(quickRetries()).fetch(HELLO);

    assertThat(events.starts)
        .singleElement()
        .extracting(DeliveryListener.Call::endpoint, DeliveryListener.Call::path)
        .containsExactly("item", "/items/hello");
    assertThat(events.attempts)
        .extracting(attempt -> attempt.number() + ":" + attempt.status().orElseThrow())
        .containsExactly("1:429", "2:200");
    assertThat(events.waits)
        .extracting(DeliveryListener.Wait::kind)
        .containsExactly(DeliveryListener.Wait.Kind.RETRY_AFTER);
    DeliveryListener.CallEnd end = events.ends.get(0);
    assertThat(end.attempts()).isEqualTo(2);
    assertThat(end.lastAttemptLatency()).isEqualTo(events.attempts.get(1).latency());
    assertThat(end.total().minus(end.lastAttemptLatency()))
        .isGreaterThanOrEqualTo(Duration.ofMillis(200));
  }

  @Test
  void refusesBadSettings() {
    DeliveryRetryPolicy.Builder builder = DeliveryRetryPolicy.builder();

    assertThatIllegalArgumentException()
        .isThrownBy(() -> builder.maxRetries(-1))
        .withMessageContaining("UNLIMITED");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> builder.backoff(Duration.ZERO, Duration.ofSeconds(1)));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> builder.backoff(Duration.ofSeconds(2), Duration.ofSeconds(1)));
    assertThatIllegalArgumentException().isThrownBy(() -> builder.jitter(Double.NaN));
    assertThatIllegalArgumentException().isThrownBy(() -> builder.statuses(Set.of(200)));
  }

  private DeliveryClient client(DeliveryRetryPolicy.Builder policy) {
    return server.client(b -> b.retryPolicy(policy.build()).listener(events));
  }

  private static <E extends DeliveryException> E fails(Class<E> type, DeliveryClient client) {
    return assertThrows(type, () -> client.fetch(HELLO));
  }
}
