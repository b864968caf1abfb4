package dev.deliverysdk.cache;

import static dev.deliverysdk.support.Site.held;
import static dev.deliverysdk.support.Site.home;
import static dev.deliverysdk.support.Site.published;
import static dev.deliverysdk.support.Site.soon;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.deliverysdk.DeliveryApiException;
import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.DeliveryClientBuilder;
import dev.deliverysdk.content.ContentChange;
import dev.deliverysdk.query.Query;
import dev.deliverysdk.support.Answer;
import dev.deliverysdk.support.Content;
import dev.deliverysdk.support.Logs;
import dev.deliverysdk.support.Note;
import dev.deliverysdk.support.Server;
import dev.deliverysdk.support.Site;
import dev.failsafe.CircuitBreaker;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** When an outdated entry stands in for the API, and when it must not. */
class OutageTest extends CacheFixture {
  private static final Answer DOWN = Answer.status(503, "");

  static Stream<Answer> outages() {
    return Stream.of(DOWN, Answer.status(408, ""), Answer.throttled("0.01"), Answer.reset());
  }

  @ParameterizedTest
  @MethodSource("outages")
  void standsInAfterOneAttemptWhileTheRetriesGoOnAlone(Answer outage) {
    DeliveryClient client = withExpiredEntry(builder -> builder);
    server.answer(outage, held(release, home("new")));

    var first = client.fetch(HOME.withResponse());
    awaitRequests(3);
    var second = client.fetchAsync(HOME.withResponse());

    assertThat(first.value().title()).isEqualTo("old");
    assertThat(first.stale()).isTrue();
    assertThat(first.fromCache()).isTrue();
    assertThat(first.attempts()).isPositive();
    assertThat(second).isCompletedWithValueMatching(each -> each.stale() && each.attempts() == 0);
    assertThat(cache.stats().staleHits()).isEqualTo(2);

    release.countDown();
    soon().until(() -> ends.size() == 2);
    assertThat(client.fetch(HOME).title()).isEqualTo("new");
  }

  static Stream<Named<Answer>> otherFailures() {
    return Stream.of(
        Named.of("a gateway's 403", Answer.status(403, "<html>Forbidden</html>")),
        Named.of("a gateway's 404", Answer.status(404, "<html>No backend</html>")),
        Named.of("a gateway's JSON 404", Answer.status(404, "{\"message\":\"no Route matched\"}")),
        Named.of("a maintenance page", Answer.json("<html>Back soon</html>")),
        Named.of(
            "a value that no longer fits",
            Answer.json(
                Content.single(
                    Site.item("note", "home", Content.element("title", "number", "1"))))));
  }

  @ParameterizedTest
  @MethodSource("otherFailures")
  void standsInForAnyOtherFailureAndAsksAgainAtAModestPace(Answer failure) {
    DeliveryClient client = withExpiredEntry(builder -> builder);
    server.answer(failure, home("new"));

    try (Logs logs = new Logs("dev.deliverysdk.cache")) {
      for (int n = 0; n < 100; n++) {
        assertStandsIn(client);
      }
      assertThat(logs.lines()).singleElement().asString().contains("GET /items/home", "stands in");
    }
    assertThat(server.requests()).hasSize(2);

    advance(Duration.ofSeconds(5));
    assertThat(client.fetch(HOME).title()).isEqualTo("new");
  }

  @Test
  void anEditThatMendsAFailureIsSeenAtOnce() {
    DeliveryClient client = withExpiredEntry(builder -> builder);
    server.answer(Answer.json("<html>"), home("mended"));
    assertStandsIn(client);

    cache.invalidate(published("note", "home"));

    assertThat(client.fetch(HOME).title()).isEqualTo("mended");
  }

  static Stream<ContentChange> edits() {
    return Stream.of(
        published("note", "home"), ContentChange.type("note"), ContentChange.language("en"));
  }

  @ParameterizedTest
  @MethodSource("edits")
  void standsInAfterAnEdit(ContentChange edit) {
    server.answer(home("old"), DOWN);
    DeliveryClient client = client();
    client.fetch(HOME);

    cache.invalidate(edit);

    assertStandsIn(client);
  }

  @Test
  void whatTheCdnCalledStaleStandsIn() {
    server.answer(home("old", "X-Stale-Content: 1"), DOWN);
    DeliveryClient client = client();
    client.fetch(HOME);

    advance(HOUR);

    assertStandsIn(client);
  }

  @Test
  void anUnpublishedItemWithdrawsWhatHoldsItButNotWhatOnlyLinksToIt() {
    String parent =
        Site.item("note", "home", Content.text("title", "old"), Content.links("by", "ada"));
    server.answer(
        Answer.json(Content.single(parent)),
        Answer.json(Content.single(parent, Site.item("author", "ada"))),
        DOWN);
    DeliveryClient client = client();
    client.fetch(HOME);
    client.fetch(HOME.depth(2));

    cache.invalidate(Site.change("unpublished", Site.id("ada"), "author", "ada"));

    assertStandsIn(client);
    assertFails(client, HOME.depth(2), 503);
  }

  @Test
  void standsInWhenTheApiIsSilent() {
    cache = settings().patience(Duration.ofMillis(50)).build();
    DeliveryClient client = withExpiredEntry(builder -> builder.attemptTimeout(HOUR).timeout(HOUR));
    server.answer(Answer.stall());

    assertStandsIn(client);
    assertThat(client.fetchAsync(HOME)).isCompleted();
    awaitRequests(2);
  }

  @Test
  void standsInBeforeAShortTimeout() {
    withExpiredEntry(builder -> builder);
    server.answer(Answer.stall());

    assertStandsIn(client(builder -> builder.timeout(Duration.ofSeconds(2))));
  }

  @Test
  void standsInWhileTheCircuitIsOpen() {
    CircuitBreaker<Object> breaker = CircuitBreaker.builder().withDelay(HOUR).build();
    DeliveryClient client = withExpiredEntry(builder -> builder.circuitBreaker(breaker));
    breaker.open();

    assertStandsIn(client);
    assertThat(server.requests()).hasSize(1);
  }

  @Test
  void aWaitTooLongToRetryIsKeptForMaxRetryAfter() {
    Duration longest = Duration.ofMillis(100);
    DeliveryClient client =
        withExpiredEntry(
            builder -> builder.retryPolicy(Server.quickRetries().maxRetryAfter(longest).build()));
    server.answer(
        Answer.status(503, "", "Retry-After: 3600"),
        Answer.status(404, Content.error(100, "Gone.")));

    for (int n = 0; n < 200; n++) {
      assertStandsIn(client);
    }
    assertThat(server.requests()).hasSize(2);

    advance(longest);
    soon().until(() -> client.fetch(HOME.optional()).isEmpty());
  }

  @ParameterizedTest
  @ValueSource(ints = {401, 403, 404})
  void neverStandsInForARefusalOrAfterOne(int status) {
    DeliveryClient client = withExpiredEntry(builder -> builder);
    server.answer(Answer.status(status, Content.error(3, "No.")), DOWN);

    assertFails(client, HOME, status);
    advance(Duration.ofMinutes(1));
    assertFails(client, HOME, 503);
  }

  @ParameterizedTest
  @ValueSource(ints = {401, 403, 404})
  void aRefusedRefreshWithdrawsTheEntry(int status) {
    server.answer(home("old"), Answer.status(status, Content.error(3, "No.")), DOWN);
    DeliveryClient client = client();
    client.fetch(HOME);
    advance(Duration.ofMinutes(50));
    client.fetch(HOME);
    soon().until(() -> ends.size() == 2);

    advance(Duration.ofMinutes(1));
    soon().untilAsserted(() -> assertFails(client, HOME, 503));
  }

  @Test
  void neverStandsInOnceWithdrawnEvenDuringTheWait() {
    DeliveryClient client = withExpiredEntry(builder -> builder);
    server.answer(held(release, DOWN));
    var waiting = client.fetchAsync(HOME);

    cache.invalidateAll();
    release.countDown();

    assertThat(waiting.handle((value, failure) -> failure).join())
        .isInstanceOf(DeliveryApiException.class);
  }

  @Test
  void neverStandsInForNewContent() {
    DeliveryClient client = withExpiredEntry(builder -> builder);
    server.answer(DOWN);

    assertFails(client, HOME.waitForNewContent(), 503);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 50})
  void standsInForTheStatedTimeOnly(int minutes) {
    cache = settings().serveStaleFor(Duration.ofMinutes(minutes)).build();
    DeliveryClient client = withExpiredEntry(builder -> builder);
    server.answer(DOWN);

    advance(Duration.ofMinutes(minutes));

    assertFails(client, HOME, 503);
  }

  @Test
  void standsInWhenTheKeysSupplierFails() {
    AtomicReference<String> key = new AtomicReference<>("key");
    DeliveryClient client =
        withExpiredEntry(builder -> builder.secureApiKey(() -> requireNonNull(key.get())));

    key.set(null);

    assertStandsIn(client);
  }

  @Test
  void onceAnythingHasChangedEvenAnExpiredEntryAsksTheCdnForNewContent() {
    cache.invalidate(published("note", "other"));

    withExpiredEntry(builder -> builder).fetch(HOME);

    assertThat(server.lastRequest().headers()).containsKey(WAIT_HEADER);
  }

  private DeliveryClient withExpiredEntry(UnaryOperator<DeliveryClientBuilder> settings) {
    server.answer(home("old"));
    DeliveryClient client = client(settings);
    client.fetch(HOME);
    advance(HOUR);
    return client;
  }

  private static void assertStandsIn(DeliveryClient client) {
    assertThat(client.fetch(HOME.withResponse()))
        .matches(copy -> copy.stale() && copy.fromCache() && copy.value().title().equals("old"));
  }

  private static void assertFails(DeliveryClient client, Query<Note> query, int status) {
    assertThatExceptionOfType(DeliveryApiException.class)
        .isThrownBy(() -> client.fetch(query))
        .extracting(DeliveryApiException::status)
        .isEqualTo(status);
  }
}
