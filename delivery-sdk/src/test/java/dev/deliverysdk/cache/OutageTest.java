package dev.deliverysdk.cache;

import static dev.deliverysdk.support.Site.held;
import static dev.deliverysdk.support.Site.home;
import static dev.deliverysdk.support.Site.published;
import static dev.deliverysdk.support.Site.soon;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.deliverysdk.DeliveryApiException;
import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.DeliveryClientBuilder;
import dev.deliverysdk.query.ItemQuery;
import dev.deliverysdk.retry.DeliveryRetryPolicy;
import dev.deliverysdk.support.Answer;
import dev.deliverysdk.support.Note;
import dev.failsafe.CircuitBreaker;
import java.time.Duration;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** When an expired entry stands in for the API, and when it must not. */
class OutageTest extends CacheFixture {
  /** Has expired by the time that anybody reads it. */
  private static final ItemQuery<Note> FLEETING = HOME.cacheFor(Duration.ofNanos(1));

  private static final Answer DOWN = Answer.status(503, "");

  static Stream<Answer> outages() {
    return Stream.of(DOWN, Answer.status(408, ""), Answer.throttled("0.01"), Answer.reset());
  }

  @ParameterizedTest
  @MethodSource("outages")
  void standsInAfterOneAttemptWhileTheRetriesGoOnAlone(Answer outage) {
    DeliveryClient client = primed(builder -> builder);
    server.answer(outage, held(release, home("new")));

    var first = client.fetch(FLEETING.withResponse());
    awaitRequests(3);
    var second = client.fetchAsync(FLEETING.withResponse());

    assertThat(first.value().title()).isEqualTo("old");
    assertThat(first.stale()).isTrue();
    assertThat(first.fromCache()).isTrue();
    assertThat(first.attempts()).isPositive();
    assertThat(second).isCompletedWithValueMatching(each -> each.stale() && each.attempts() == 0);
    assertThat(cache.stats().staleHits()).isEqualTo(2);

    release.countDown();
    soon().until(() -> ends.size() == 2);
    server.answer(DOWN);
    assertThat(client.fetch(FLEETING).title()).isEqualTo("new");
  }

  @Test
  void standsInWhenTheApiIsSilent() {
    cache = settings().patience(Duration.ofMillis(50)).build();
    DeliveryClient client = primed(builder -> builder.attemptTimeout(HOUR).timeout(HOUR));
    server.answer(Answer.stall());

    assertThat(client.fetch(FLEETING.withResponse()).stale()).isTrue();
    assertThat(client.fetchAsync(FLEETING)).isCompleted();
    awaitRequests(2);
  }

  @Test
  void standsInBeforeAShortTimeout() {
    primed(builder -> builder);
    server.answer(Answer.stall());

    DeliveryClient hasty = client(builder -> builder.timeout(Duration.ofSeconds(2)));
    assertThat(hasty.fetch(FLEETING).title()).isEqualTo("old");
  }

  @Test
  void standsInWhileTheCircuitIsOpen() {
    CircuitBreaker<Object> breaker = CircuitBreaker.builder().withDelay(HOUR).build();
    DeliveryClient client = primed(builder -> builder.circuitBreaker(breaker));
    breaker.open();

    assertThat(client.fetch(FLEETING.withResponse()).stale()).isTrue();
    assertThat(server.requests()).hasSize(1);
  }

  @Test
  void aWaitTooLongToRetryIsStillKept() {
    DeliveryClient client = primed(builder -> builder);
    server.answer(Answer.throttled("3600"));

    for (int n = 0; n < 200; n++) {
      assertThat(client.fetch(FLEETING).title()).isEqualTo("old");
    }

    assertThat(server.requests()).hasSize(2);
  }

  @ParameterizedTest
  @ValueSource(ints = {401, 403, 404})
  void neverStandsInForARefusalOrAfterOne(int status) {
    DeliveryClient client = primed(builder -> builder);
    server.answer(Answer.status(status, ""), DOWN);

    assertFails(client, FLEETING, status);
    assertFails(client, FLEETING, 503);
  }

  @ParameterizedTest
  @ValueSource(ints = {401, 403, 404})
  void aRefusedRefreshRemovesTheEntry(int status) {
    server.answer(
        Answer.depending(
            request -> cache.stats().refreshes() == 0 ? home("old") : Answer.status(status, "")));
    DeliveryClient client = client();
    ItemQuery<Note> hot = HOME.cacheFor(Duration.ofMillis(400));

    soon().until(() -> client.fetchAsync(hot).handle((value, failure) -> failure != null).join());

    server.answer(DOWN);
    assertFails(client, hot, 503);
  }

  @Test
  void neverStandsInOnceInvalidatedEvenDuringTheWait() {
    DeliveryClient client = primed(builder -> builder);
    server.answer(held(release, DOWN));
    var waiting = client.fetchAsync(FLEETING);

    cache.invalidate(published("note", "home"));
    release.countDown();

    assertThat(waiting.handle((value, failure) -> failure).join())
        .isInstanceOf(DeliveryApiException.class);
    assertFails(client, FLEETING, 503);
  }

  @Test
  void neverStandsInForNewContent() {
    DeliveryClient client = primed(builder -> builder);
    server.answer(DOWN);

    assertFails(client, FLEETING.waitForNewContent(), 503);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 50})
  void standsInForTheStatedTimeOnly(int millis) throws InterruptedException {
    cache = settings().serveStaleFor(Duration.ofMillis(millis)).build();
    DeliveryClient client = primed(builder -> builder.retryPolicy(DeliveryRetryPolicy.none()));
    server.answer(DOWN);
    Thread.sleep(millis + 1);

    assertFails(client, FLEETING, 503);
  }

  private DeliveryClient primed(UnaryOperator<DeliveryClientBuilder> settings) {
    server.answer(home("old"));
    DeliveryClient client = client(settings);
    client.fetch(FLEETING);
    return client;
  }

  private static void assertFails(DeliveryClient client, ItemQuery<Note> query, int status) {
    assertThatExceptionOfType(DeliveryApiException.class)
        .isThrownBy(() -> client.fetch(query))
        .extracting(DeliveryApiException::status)
        .isEqualTo(status);
  }
}
