package dev.deliverysdk.redis;

import static dev.deliverysdk.support.Site.held;
import static dev.deliverysdk.support.Site.home;
import static dev.deliverysdk.support.Site.published;
import static dev.deliverysdk.support.Site.soon;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deliverysdk.DeliveryApiException;
import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.cache.DeliveryCache;
import dev.deliverysdk.content.ContentChange;
import dev.deliverysdk.query.ItemQuery;
import dev.deliverysdk.query.Query;
import dev.deliverysdk.support.Answer;
import dev.deliverysdk.support.Content;
import dev.deliverysdk.support.Logs;
import dev.deliverysdk.support.Note;
import dev.deliverysdk.support.Server;
import dev.deliverysdk.support.Site;
import io.lettuce.core.AclSetuserArgs;
import io.lettuce.core.KillArgs;
import io.lettuce.core.api.sync.RedisCommands;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RedisStoreTest {
  private static final ItemQuery<Note> HOME = Query.item("home", Note.class);
  private static final ContentChange HOME_PUBLISHED = published("note", "home");
  private static final String KEY = "header.secret-claims.signature";
  private static final String JOURNAL = "delivery-sdk:v1:journal";

  private final Server api = new Server();
  private final List<RedisStore> stores = new ArrayList<>();
  private RedisServer redis;

  private record Instance(RedisStore store, DeliveryCache cache, DeliveryClient client) {
    String title() {
      return client.fetch(HOME).title();
    }
  }

  @BeforeEach
  void startRedis(@TempDir Path folder) throws IOException {
    RedisServer.assumeInstalled();
    redis = new RedisServer(folder);
    api.answer(home("old"));
  }

  @AfterEach
  void stop() throws IOException {
    api.close();
    stores.forEach(RedisStore::close);
    if (redis != null) {
      redis.close();
    }
  }

  @Test
  void oneInstanceFillsAnotherReadsAndBothHearOfAChange() {
    Instance a = instance();
    Instance b = instance();
    fill(a);
    var shared = b.client.fetch(HOME.withResponse());
    assertThat(shared.value().title()).isEqualTo("old");
    assertThat(shared.fromCache()).isTrue();
    assertThat(shared.attempts()).isZero();
    assertThat(b.cache.stats().storeHits()).isOne();
    assertThat(api.requests()).hasSize(1);

    api.answer(home("new"));
    a.cache.invalidate(HOME_PUBLISHED);

    assertThat(a.title()).isEqualTo("new");
    assertThat(api.lastRequest().headers()).containsKey("x-kc-wait-for-loading-new-content");
    soon().until(() -> b.title().equals("new"));
    assertThat(a.cache.stats().invalidations()).as("its own does not echo").isOne();
  }

  @Test
  void anUnrelatedChangeLeavesTheResponseForAnyModel() {
    Instance a = instance();
    fill(a);
    a.cache.invalidate(published("note", "other"));

    assertThat(instance().client.fetch(Query.item("home")).text("title")).isEqualTo("old");
    assertThat(api.requests()).hasSize(1);
  }

  @Test
  void aFeedPageKeepsItsToken() {
    api.answer(
        Answer.json(Content.listing(List.of(Content.note("a")), false), "X-Continuation: more"));
    instance().client.fetch(Query.feed().cacheFor(Duration.ofHours(1)));
    soon().until(() -> replies().size() == 1);

    assertThat(instance().client.fetch(Query.feed().cacheFor(Duration.ofHours(1))).continuation())
        .contains("more");
    assertThat(api.requests()).hasSize(1);
  }

  @Test
  void aFetchInFlightCannotPutTheOldBodyIntoRedis() {
    Instance a = instance();
    Instance b = instance();
    CountDownLatch release = new CountDownLatch(1);
    api.answer(held(release, home("old")), home("new"));
    var slow = b.client.fetchAsync(HOME);
    soon().until(() -> api.requests().size() == 1);

    a.cache.invalidate(HOME_PUBLISHED);
    release.countDown();
    assertThat(slow.join().title()).isEqualTo("old");
    soon().until(() -> replies().size() == 1);

    assertThat(a.title()).isEqualTo("new");
  }

  @Test
  void keysAreVersionedExpireAndHoldNoSecret() {
    api.answer(home("old", "Set-Cookie: session=secret-cookie"));
    fill(instance());

    List<String> keys = redis.run(commands -> commands.keys("*"));
    assertThat(keys).hasSize(2).allMatch(key -> key.startsWith("delivery-sdk:v1:"));
    assertThat(keys).allMatch(key -> redis.run(commands -> commands.pttl(key)) > 0);
    String reply = replies().get(0);
    assertThat(reply + redis.run(commands -> commands.hgetall(reply)))
        .contains("\"codename\":\"home\"")
        .doesNotContain("secret");
  }

  @Test
  void otherKeysAndPrefixesShareNothing() {
    Instance a = instance();
    fill(a);
    api.answer(home("other"));

    assertThat(api.client(client -> client.cache(a.cache)).fetch(HOME).title()).isEqualTo("other");
    assertThat(instance(patient(redis.uri()).keyPrefix("shop")).title()).isEqualTo("other");
  }

  @Test
  void whatTheCdnCallsStaleIsNotShared() {
    Instance a = instance();
    api.answer(home("old", "X-Stale-Content: 1"), home("new"));
    a.title();
    // It follows any write of the response on the same connection.
    a.cache.invalidate(published("note", "other"));

    assertThat(replies()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(ints = {401, 403, 404})
  void whatTheApiHasRefusedDoesNotComeBackFromRedis(int status) {
    Instance a = instance();
    fill(a);
    api.answer(Answer.status(status, Content.error(3, "No.")));

    for (ItemQuery<Note> query : List.of(HOME.waitForNewContent(), HOME)) {
      assertThatExceptionOfType(DeliveryApiException.class)
          .isThrownBy(() -> a.client.fetch(query))
          .extracting(DeliveryApiException::status)
          .isEqualTo(status);
    }
    assertThat(replies()).isEmpty();
  }

  @Test
  void aDamagedValueIsReplacedFromTheApi() {
    fill(instance());
    String reply = replies().get(0);
    redis.run(commands -> commands.hset(reply, "value", "\0{\"item\":"));
    Instance b = instance();

    assertThat(b.title()).isEqualTo("old");
    assertThat(b.cache.stats().storeFailures()).isOne();
  }

  @Test
  void anInstanceThatWasCutOffCatchesUpAndKeepsTheRest() {
    Instance a = instance();
    Instance b = instanceWithOwnUser();
    fill(b);
    api.answer(Answer.note("other"));
    b.client.fetch(Query.item("other"));
    cutOff(b);

    api.answer(home("new"));
    a.cache.invalidate(HOME_PUBLISHED);
    letBack(b);

    assertThat(b.title()).isEqualTo("new");
    b.client.fetch(Query.item("other"));
    assertThat(b.cache.stats().hits()).isOne();
  }

  @Test
  void anInvalidationMadeWhileCutOffIsDeliveredLater() {
    Instance a = instance();
    Instance b = instanceWithOwnUser();
    fill(a);
    cutOff(b);

    api.answer(home("new"));
    b.cache.invalidate(HOME_PUBLISHED);
    letBack(b);

    assertThat(b.title()).isEqualTo("new");
    soon().until(() -> a.title().equals("new"));
  }

  @Test
  void withRedisKilledCallsGoToTheApiAndMemoryIsTrustedOnlyBriefly() throws IOException {
    Instance a = instance();
    fill(a);
    try (Logs logs = new Logs("dev.deliverysdk.redis")) {
      redis.kill();
      api.answer(home("new"));

      soon().until(() -> a.title().equals("new"));
      assertThat(a.cache.stats().storeFailures()).isPositive();
      assertThat(logs.lines()).filteredOn(line -> line.contains("out of reach")).hasSize(1);
    }

    Instance startedMeanwhile = instance(patient(redis.uri()));
    assertThat(startedMeanwhile.title()).isEqualTo("new");
    redis.start();
    soon().until(() -> a.store.isConnected() && startedMeanwhile.store.isConnected());
    api.answer(home("newer"));
    a.cache.invalidate(HOME_PUBLISHED);
    soon().until(() -> startedMeanwhile.title().equals("newer"));
  }

  @Test
  void aRestartFromAnOlderSnapshotBringsNothingBack() throws IOException {
    Instance a = instance();
    fill(a);
    redis.run(RedisCommands::save);
    api.answer(home("new"));
    a.cache.invalidate(HOME_PUBLISHED);
    a.store.close();

    redis.kill();
    redis.start();

    assertThat(replies()).hasSize(1);
    assertThat(instance().title()).isEqualTo("new");
  }

  @Test
  void anEvictedJournalTakesTheResponsesWithIt() {
    Instance a = instance();
    Instance b = instance();
    fill(a);
    api.answer(home("new"));
    a.cache.invalidate(HOME_PUBLISHED);
    redis.run(commands -> commands.del(JOURNAL));

    assertThat(b.title()).isEqualTo("new");
  }

  @Test
  void theJournalIsBoundedAndForgetsSafely() {
    Instance a = instance();
    fill(a);
    api.answer(home("new"));
    a.cache.invalidate(HOME_PUBLISHED);
    for (int batch = 0; batch < 6; batch++) {
      String prefix = "bulk" + batch + "_";
      a.cache.invalidate(
          IntStream.range(0, 9000).mapToObj(n -> ContentChange.item(prefix + n)).toList());
    }

    long size = redis.run(commands -> commands.zcard(JOURNAL));
    assertThat(size).isBetween(9000L, 50_002L);
    assertThat(instance().title()).isEqualTo("new");
  }

  @Test
  void aFullServerStillCarriesInvalidations() {
    Instance a = instance();
    Instance b = instance();
    fill(b);
    redis.run(commands -> commands.configSet("maxmemory", "1"));

    api.answer(home("new"));
    a.cache.invalidate(HOME_PUBLISHED);

    soon().until(() -> b.title().equals("new"));
    assertThat(b.cache.stats().invalidations()).isOne();
  }

  @Test
  void aSilentServerHoldsUpNeitherCallsNorInvalidations() {
    Instance a = instance(RedisStore.builder(redis.uri()));
    soon().until(a.store::isConnected);
    // Longer than the call's timeout, and than this test may take.
    redis.run(commands -> commands.clientPause(Duration.ofMinutes(10).toMillis()));

    assertThat(a.title()).isEqualTo("old");
    api.answer(home("new"));
    a.cache.invalidate(HOME_PUBLISHED);
    assertThat(a.title()).isEqualTo("new");
    assertThat(a.cache.stats().storeFailures()).isEqualTo(2);
    soon().until(() -> !a.store.isConnected());
  }

  @Test
  void aPublishElsewhereOutdatesAndAnUnpublishElsewhereWithdraws() {
    Instance a = instance();
    Instance b = instance();
    fill(b);
    api.answer(Answer.status(400, ""));

    a.cache.invalidate(HOME_PUBLISHED);
    soon().until(() -> b.client.fetch(HOME.withResponse()).stale());

    a.cache.invalidate(Site.change("unpublished", Site.id("home"), "note", "home"));
    awaitWithdrawal(b);
  }

  @Test
  void aRefusalOnOneInstanceWithdrawsTheOthersCopies() {
    Instance a = instance();
    Instance b = instance();
    fill(b);
    api.answer(Answer.status(404, Content.error(100, "Gone.")), Answer.status(400, ""));

    assertThat(a.client.fetch(HOME.waitForNewContent().optional())).isEmpty();

    awaitWithdrawal(b);
  }

  @Test
  void aRestartOfRedisOutdatesButInvalidateAllWithdraws() throws IOException {
    Instance a = instance();
    Instance b = instance();
    fill(b);
    api.answer(Answer.status(400, ""));

    redis.kill();
    redis.start();
    soon().until(() -> b.cache.stats().invalidations() > 0 && a.cache.stats().invalidations() > 0);
    assertThat(b.client.fetch(HOME.withResponse()).stale()).isTrue();

    a.cache.invalidateAll();
    awaitWithdrawal(b);
  }

  @Test
  void anInstanceThatHasHeardNothingForAWhileDoesNotTrustItsMemory() {
    RedisStore store = patient(redis.uri()).build();
    stores.add(store);
    AtomicLong ticker = new AtomicLong();
    DeliveryCache cache =
        DeliveryCache.builder()
            .store(store)
            .ticker(ticker::get)
            .patience(Duration.ofMillis(1))
            .build();
    DeliveryClient client = api.client(builder -> builder.cache(cache));
    client.fetch(HOME);
    ticker.addAndGet(Duration.ofSeconds(40).toNanos());

    // As in a frozen process, nothing has failed yet, and no news comes either.
    redis.run(commands -> commands.clientPause(Duration.ofMinutes(10).toMillis()));

    soon().until(() -> client.fetch(HOME.withResponse()).stale());
    assertThat(store.isConnected()).isTrue();
  }

  @Test
  void misuseIsRefusedWithoutQuotingAPassword() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> RedisStore.builder("redis://:pass word@127.0.0.1"))
        .withMessageNotContaining("pass word")
        .withNoCause();
    RedisStore used = instance().store;
    assertThatIllegalArgumentException()
        .isThrownBy(() -> DeliveryCache.builder().store(used).build())
        .withMessageContaining("another cache");
    try (Logs logs = new Logs("dev.deliverysdk.redis")) {
      assertThat(instance(patient(redis.uri("nobody", "hunter2"))).title()).isEqualTo("old");
      assertThat(String.join("\n", logs.lines())).contains("WRONGPASS").doesNotContain("hunter2");
    }
  }

  @Test
  void anInstanceThatStartsAfterAChangeToATypeKeepsItemsForAMinuteOnly() {
    instance()
        .cache
        .invalidate(new ContentChange.Type(Site.event("changed"), Site.id("note"), "Note", "note"));

    fill(instance());

    long millis = redis.run(commands -> commands.pttl(replies().get(0)));
    assertThat(millis).isBetween(1L, 60_000L);
  }

  @Test
  void aListingThatHasBecomeEmptyLeavesNoOldResponse() {
    api.answer(
        Answer.json(Content.listing(List.of(Content.note("a")), false)),
        Answer.json(Content.listing(List.of(), false)));
    Instance a = instance();
    a.client.fetch(Query.items());
    soon().until(() -> replies().size() == 1);

    a.client.fetch(Query.items().waitForNewContent());

    soon().until(() -> replies().isEmpty());
  }

  private static void awaitWithdrawal(Instance instance) {
    soon()
        .untilAsserted(
            () -> assertThatThrownBy(instance::title).hasMessageStartingWith("HTTP 400"));
  }

  private Instance instance() {
    Instance instance = instance(patient(redis.uri()));
    soon().until(instance.store::isConnected);
    return instance;
  }

  private Instance instance(RedisStore.Builder settings) {
    RedisStore store = settings.build();
    stores.add(store);
    DeliveryCache cache =
        DeliveryCache.builder().expireAfter(Duration.ofHours(1)).store(store).build();
    return new Instance(store, cache, api.client(client -> client.secureApiKey(KEY).cache(cache)));
  }

  /** So that a busy machine does not pass for a slow Redis. */
  private static RedisStore.Builder patient(String uri) {
    return RedisStore.builder(uri).timeout(Duration.ofSeconds(20));
  }

  private Instance instanceWithOwnUser() {
    AclSetuserArgs rights = AclSetuserArgs.Builder.on().addPassword("pw").allKeys().allCommands();
    redis.run(commands -> commands.aclSetuser("b", rights));
    Instance instance = instance(patient(redis.uri("b", "pw")));
    soon().until(instance.store::isConnected);
    return instance;
  }

  private void cutOff(Instance instance) {
    redis.run(commands -> commands.aclSetuser("b", AclSetuserArgs.Builder.off()));
    redis.run(commands -> commands.clientKill(KillArgs.Builder.user("b")));
    soon().until(() -> !instance.store.isConnected());
  }

  private void letBack(Instance instance) {
    redis.run(commands -> commands.aclSetuser("b", AclSetuserArgs.Builder.on()));
    soon().until(instance.store::isConnected);
  }

  private void fill(Instance instance) {
    assertThat(instance.title()).isEqualTo("old");
    soon().until(() -> replies().size() == 1);
  }

  private List<String> replies() {
    return redis.run(commands -> commands.keys("delivery-sdk:v1:reply:*"));
  }
}
