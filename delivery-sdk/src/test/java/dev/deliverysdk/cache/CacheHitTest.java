package dev.deliverysdk.cache;

import static dev.deliverysdk.support.Site.home;
import static dev.deliverysdk.support.Site.soon;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.DeliveryClientBuilder;
import dev.deliverysdk.DeliveryException;
import dev.deliverysdk.StopReason;
import dev.deliverysdk.query.DeliveryResponse;
import dev.deliverysdk.query.Query;
import dev.deliverysdk.retry.DeliveryRetryPolicy;
import dev.deliverysdk.support.Answer;
import dev.deliverysdk.support.Content;
import dev.deliverysdk.support.Note;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;

/** What is cached, under which key and for how long. */
class CacheHitTest extends CacheFixture {
  @Test
  void aHitIsTheSameObjectWithNoRequestThreadOrEvent() {
    server.answer(home("one", "X-Request-Charge: 1"));
    DeliveryClient client = client();

    var miss = client.fetch(HOME.withResponse());
    var hit = client.fetch(Query.item("home", Note.class).withResponse());

    assertThat(miss.fromCache()).isFalse();
    assertThat(miss.attempts()).isOne();
    assertThat(hit.value()).isSameAs(miss.value());
    assertThat(hit.fromCache()).isTrue();
    assertThat(hit.stale()).isFalse();
    assertThat(hit.attempts()).isZero();
    assertThat(hit.header("X-Request-Charge")).contains("1");
    assertThat(client.fetchAsync(HOME)).isCompletedWithValue(miss.value());
    assertThat(server.requests()).hasSize(1);
    assertThat(server.lastRequest().headers()).doesNotContainKey(WAIT_HEADER);
    assertThat(ends).hasSize(1);
    assertThat(cache.stats())
        .extracting(CacheStats::hits, CacheStats::misses, CacheStats::entries)
        .containsExactly(2L, 1L, 1L);
  }

  @Test
  void queriesAndModelsNeverMix() {
    DeliveryClient client = client();
    List<Query<?>> queries =
        List.of(
            HOME,
            HOME.depth(2),
            HOME.language("cs"),
            HOME.header("X-Tenant", "a"),
            HOME.header("X-Tenant", "b"),
            HOME.rawJson(),
            Query.item("home"),
            Query.item("other", Note.class));

    queries.forEach(client::fetch);
    queries.forEach(client::fetch);

    assertThat(server.requests()).hasSameSizeAs(queries);
  }

  @Test
  void onlyClientsThatAreConfiguredAlikeShareEntries() {
    List<UnaryOperator<DeliveryClientBuilder>> settings =
        List.of(
            builder -> builder,
            builder -> builder.environmentId("99999999-2222-3333-4444-555555555555"),
            builder -> builder.baseUrl(server.url().resolve("/proxy")),
            builder -> builder.secureApiKey("a"),
            builder -> builder.secureApiKey("b"),
            builder -> builder.header("X-Tenant", "a"),
            builder -> builder.models(Note.class),
            builder -> builder.strictModels(true),
            builder -> builder.assetDomain(URI.create("https://assets.example.com")));

    settings.forEach(each -> client(each).fetch(HOME));
    settings.forEach(each -> client(each).fetch(HOME));

    assertThat(server.requests()).hasSameSizeAs(settings);
  }

  @Test
  void previewSyncErrorsAndSkippingQueriesAreNeverCached() {
    DeliveryClient client = client();
    DeliveryClient preview = client(builder -> builder.previewApiKey("key"));
    for (int round = 0; round < 2; round++) {
      server.answer(home("one"));
      preview.fetch(HOME);
      client.fetch(HOME.skipCache());
      server.answer(Answer.json("{\"items\":[]}", "X-Continuation: t"));
      client.fetch(Query.syncInit());
      client.fetch(Query.sync("t"));
      server.answer(Answer.status(404, Content.error(100, "No such item.")));
      assertThat(client.fetch(HOME.optional())).isEmpty();
    }

    assertThat(server.requests()).hasSize(10);
    assertThat(cache.stats().entries()).isZero();
  }

  @Test
  void waitingForNewContentGoesToTheApiAndRenewsTheEntry() {
    server.answer(home("one"), home("two"), home("three"));
    DeliveryClient client = client();
    client.fetch(HOME);

    assertThat(client.fetch(HOME.waitForNewContent()).title()).isEqualTo("two");
    assertThat(client.fetch(HOME.waitForNewContent()).title()).isEqualTo("three");
    assertThat(server.lastRequest().headers()).containsEntry(WAIT_HEADER, "true");
    assertThat(client.fetch(HOME).title()).isEqualTo("three");
    assertThat(server.requests()).hasSize(3);
  }

  @Test
  void aQuerySetsItsOwnLifetime() {
    server.answer(home("one"), home("one"), home("two"));
    DeliveryClient client = client();
    client.fetch(HOME);

    soon().until(() -> client.fetch(HOME.cacheFor(Duration.ofMillis(20))).title().equals("two"));
    assertThat(client.fetch(HOME).title()).isEqualTo("one");
  }

  @Test
  void whatTheCdnCallsStaleIsKeptForSecondsOnly() {
    server.answer(home("old", "X-Stale-Content: 1"), home("new", "X-Stale-Content: 0"));
    DeliveryClient client = client();

    assertThat(client.fetch(HOME.withResponse()).stale()).isTrue();
    assertThat(cache.stats().entries()).isOne();
    soon().until(() -> client.fetch(HOME).title().equals("new"));
    assertThat(client.fetch(HOME.withResponse()).stale()).isFalse();
    assertThat(server.lastRequest().headers()).containsKey(WAIT_HEADER);
  }

  @Test
  void whatTheCdnCallsStaleDoesNotStandInForLong() {
    server.answer(home("old", "X-Stale-Content: 1"), Answer.status(503, ""));
    DeliveryClient client =
        server.client(b -> b.cache(cache).retryPolicy(DeliveryRetryPolicy.none()));
    client.fetch(HOME);

    await()
        .atMost(Duration.ofSeconds(30))
        .untilAsserted(
            () -> assertThatThrownBy(() -> client.fetch(HOME)).hasMessageStartingWith("HTTP 503"));
  }

  @Test
  void aHotEntryIsRefreshedWhileItIsStillServed() {
    server.answer(
        Answer.depending(request -> home(cache.stats().refreshes() == 0 ? "loaded" : "refreshed")));
    DeliveryClient client = client();
    Query<DeliveryResponse<Note>> query = HOME.cacheFor(Duration.ofMillis(600)).withResponse();

    soon()
        .until(
            () -> client.fetch(query),
            hit -> hit.fromCache() && !hit.stale() && hit.value().title().equals("refreshed"));

    soon().until(() -> ends.stream().anyMatch(end -> end.call().background()));
    assertThat(ends.get(0).call().background()).isFalse();
  }

  @Test
  void entriesAreBoundedByTheirUnzippedSize() throws IOException {
    String body =
        Content.single(Content.item("note", "n", Content.text("title", "x".repeat(50_000))));
    ByteArrayOutputStream zipped = new ByteArrayOutputStream();
    try (GZIPOutputStream out = new GZIPOutputStream(zipped)) {
      out.write(body.getBytes(StandardCharsets.UTF_8));
    }
    server.answer(Answer.bytes(200, zipped.toByteArray(), "Content-Encoding: gzip"));
    cache = settings().maxBytes(200_000).build();
    DeliveryClient client = client();

    for (int n = 0; n < 20; n++) {
      client.fetch(Query.item("n" + n, Note.class));
    }

    assertThat(cache.stats().entries()).isEqualTo(3);
    assertThat(cache.stats().evictions()).isEqualTo(17);
    assertThat(cache.stats().bytes()).isBetween(150_000L, 200_000L);
  }

  @Test
  void aClosedClientFailsEvenOnWhatIsCached() {
    DeliveryClient client = client();
    client.fetch(HOME);
    client.close();

    assertThatExceptionOfType(DeliveryException.class)
        .isThrownBy(() -> client.fetch(HOME))
        .satisfies(failure -> assertThat(failure.stopReason()).contains(StopReason.CLOSED));
  }

  @Test
  void misuseIsRefusedWhereItIsCommitted() {
    DeliveryClient client = client();
    assertThatIllegalArgumentException()
        .isThrownBy(() -> client.fetchAsync(Query.item("x".repeat(3000))).cancel(false))
        .withMessageContaining("characters");
    assertThatIllegalArgumentException().isThrownBy(() -> HOME.cacheFor(Duration.ZERO));
    assertThatIllegalArgumentException().isThrownBy(() -> settings().expireAfter(Duration.ZERO));
    assertThatIllegalArgumentException().isThrownBy(() -> settings().serveStaleFor(HOUR.negated()));
    assertThatIllegalArgumentException().isThrownBy(() -> settings().maxBytes(0));
  }

  @Test
  void endlessDurationsDoNotOverflow() {
    Duration forever = Duration.ofSeconds(Long.MAX_VALUE);
    cache = settings().expireAfter(forever).serveStaleFor(forever).patience(forever).build();
    DeliveryClient client = client();

    assertThat(client.fetch(HOME)).isSameAs(client.fetch(HOME));
  }
}
