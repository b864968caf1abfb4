package dev.deliverysdk.cache;

import static dev.deliverysdk.support.Site.held;
import static dev.deliverysdk.support.Site.home;
import static dev.deliverysdk.support.Site.published;
import static dev.deliverysdk.support.Site.soon;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.DeliveryClientBuilder;
import dev.deliverysdk.DeliveryException;
import dev.deliverysdk.DeliveryMappingException;
import dev.deliverysdk.StopReason;
import dev.deliverysdk.content.Codename;
import dev.deliverysdk.content.ContentChange;
import dev.deliverysdk.content.ContentItem;
import dev.deliverysdk.query.DeliveryResponse;
import dev.deliverysdk.query.Field;
import dev.deliverysdk.query.ItemQuery;
import dev.deliverysdk.query.Query;
import dev.deliverysdk.support.Answer;
import dev.deliverysdk.support.Content;
import dev.deliverysdk.support.Note;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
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
  void previewSyncFeedsErrorsAndSkippingQueriesAreNeverCached() {
    DeliveryClient client = client();
    DeliveryClient preview = client(builder -> builder.previewApiKey("key"));
    for (int round = 0; round < 2; round++) {
      server.answer(home("one"));
      preview.fetch(HOME);
      client.fetch(HOME.skipCache());
      server.answer(Answer.json("{\"items\":[]}", "X-Continuation: t"));
      client.fetch(Query.syncInit());
      client.fetch(Query.sync("t"));
      client.fetch(Query.feed());
      server.answer(Answer.status(400, Content.error(1, "Bad.")));
      assertThatThrownBy(() -> client.fetch(HOME)).hasMessageStartingWith("HTTP 400");
    }

    assertThat(server.requests()).hasSize(12);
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

    assertThat(cache.stats().entries()).isBetween(2L, 3L);
    assertThat(cache.stats().evictions()).isEqualTo(20 - cache.stats().entries());
    assertThat(cache.stats().bytes()).isBetween(100_000L, 200_000L);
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

  @Test
  void aQuerySetsItsOwnLifetime() {
    server.answer(home("one"), home("one"), home("two"));
    DeliveryClient client = client();
    client.fetch(HOME);
    client.fetch(HOME.cacheFor(Duration.ofMinutes(1)));

    advance(Duration.ofMinutes(1));

    assertThat(client.fetch(HOME.cacheFor(Duration.ofMinutes(1))).title()).isEqualTo("two");
    assertThat(client.fetch(HOME).title()).isEqualTo("one");
  }

  @Test
  void whatTheCdnCallsStaleIsFreshForSecondsOnly() {
    server.answer(home("old", "X-Stale-Content: 1"), home("new", "X-Stale-Content: 0"));
    DeliveryClient client = client();
    client.fetch(HOME);
    assertThat(client.fetch(HOME.withResponse())).matches(hit -> hit.stale() && hit.fromCache());

    advance(Duration.ofSeconds(2));

    assertThat(client.fetch(HOME.withResponse()))
        .matches(miss -> !miss.stale() && miss.value().title().equals("new"));
    assertThat(server.lastRequest().headers()).containsKey(WAIT_HEADER);
  }

  @Test
  void aHotEntryIsRefreshedWhileItIsStillServed() {
    server.answer(home("loaded"), held(release, home("refreshed")));
    DeliveryClient client = client();
    client.fetch(HOME);

    advance(Duration.ofMinutes(50));

    assertThat(client.fetch(HOME.withResponse()))
        .matches(hit -> !hit.stale() && hit.value().title().equals("loaded"));
    release.countDown();
    soon().until(() -> ends.size() == 2);
    assertThat(client.fetch(HOME).title()).isEqualTo("refreshed");
    assertThat(ends).extracting(end -> end.call().background()).containsExactly(false, true);
  }

  @Test
  void aMissingItemIsRememberedBrieflyAndForgottenWhenPublished() {
    server.answer(Answer.status(404, Content.error(100, "No such item.")));
    DeliveryClient client = client();
    assertThat(client.fetch(HOME.optional())).isEmpty();
    assertThat(client.fetch(HOME.optional().withResponse()))
        .matches(hit -> hit.fromCache() && hit.value().isEmpty());
    assertThatThrownBy(() -> client.fetch(HOME)).hasMessageStartingWith("HTTP 404");
    assertThat(server.requests()).hasSize(1);

    advance(Duration.ofSeconds(10));
    assertThat(client.fetch(HOME.optional())).isEmpty();
    assertThat(server.requests()).hasSize(2);

    server.answer(home("new"));
    cache.invalidate(published("note", "home"));
    assertThat(client.fetch(HOME).title()).isEqualTo("new");
  }

  @Test
  void anItemOfAnotherTypeIsEmptyIfOptionalAndCostsOneRequest() {
    record Recipe(String title) {}
    ItemQuery<Recipe> recipe = Query.item("home", Recipe.class);
    server.answer(home("a note"));
    DeliveryClient client = client();

    assertThat(client.fetch(recipe.optional())).isEmpty();
    assertThat(client.fetch(recipe.optional().withResponse()).skipped())
        .extracting(item -> item.system().type())
        .containsExactly("note");
    assertThatThrownBy(() -> client.fetch(recipe))
        .isInstanceOf(DeliveryMappingException.class)
        .hasMessageContaining("to Recipe: its type is \"note\"");
    assertThat(server.requests()).hasSize(1);
  }

  @Test
  void anUnfitItemOfTheRightTypeFailsEvenIfOptional() {
    @Codename("note")
    record Numbered(int title) {}
    server.answer(home("no number"));

    assertThatThrownBy(() -> client().fetch(Query.item("home", Numbered.class).optional()))
        .isInstanceOf(DeliveryMappingException.class)
        .hasMessageContaining("Numbered.title");
  }

  @Test
  void botsKeysDoNotPushOutThePages() {
    cache = settings().maxBytes(100_000).build();
    DeliveryClient client = client();
    List<Query<Note>> pages =
        IntStream.range(0, 20)
            .<Query<Note>>mapToObj(n -> Query.item("page" + n, Note.class))
            .toList();
    pages.forEach(client::fetch);

    server.answer(
        Answer.depending(
            request ->
                request.path().endsWith("items")
                    ? Answer.json(Content.listing(List.of(), false))
                    : Answer.status(404, Content.error(100, "No such item."))));
    for (int n = 0; n < 300; n++) {
      client.fetch(Query.item("bot" + n / 3).optional());
      client.fetch(Query.items().where(Field.urlSlug("url").eq("bot" + n / 3)).first());
    }

    assertThat(pages).allMatch(page -> client.fetch(page.withResponse()).fromCache());
    assertThat(cache.stats().bytes()).isLessThanOrEqualTo(100_000);
  }

  @Test
  void entriesLiveAMinuteWhileTheApiAppliesAChangeToTheirType() {
    DeliveryClient client = client();
    Query<DeliveryResponse<ContentItem>> other = Query.item("other").withResponse();
    server.answer(
        Answer.depending(
            request ->
                request.path().endsWith("home")
                    ? home("one")
                    : Answer.json(Content.single(Content.item("page", "other")))));
    cache.invalidate(ContentChange.type("note"));
    client.fetch(HOME);
    client.fetch(other);

    advance(Duration.ofMinutes(1));
    assertThat(client.fetch(HOME.withResponse()).fromCache()).isFalse();
    assertThat(client.fetch(other).fromCache()).isTrue();

    advance(Duration.ofHours(6));
    client.fetch(HOME);
    advance(Duration.ofMinutes(30));
    assertThat(client.fetch(HOME.withResponse()).fromCache()).isTrue();
  }

  @Test
  void aReplacedKeyFailsNoCallAndKeepsTheCache() {
    AtomicReference<String> key = new AtomicReference<>("first");
    DeliveryClient client = client(builder -> builder.secureApiKey(key::get));
    client.fetch(HOME);
    server.answer(
        held(release, Answer.status(401, Content.error(3, "The key first is revoked."))),
        home("one"));
    var underWay = client.fetchAsync(Query.item("other", Note.class));
    awaitRequests(2);

    key.set("second\n");
    release.countDown();

    assertThat(underWay.join().title()).isEqualTo("one");
    assertThat(server.lastRequest().headers()).containsEntry("authorization", "Bearer second");
    assertThat(attempts.get(1).failure().orElseThrow())
        .hasMessageContaining("The key [key] is revoked");
    assertThat(client.fetch(HOME.withResponse()).fromCache()).isTrue();
  }
}
