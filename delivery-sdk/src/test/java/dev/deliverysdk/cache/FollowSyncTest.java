package dev.deliverysdk.cache;

import static dev.deliverysdk.support.Site.home;
import static dev.deliverysdk.support.Site.soon;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.query.Query;
import dev.deliverysdk.support.Answer;
import dev.deliverysdk.support.Content;
import dev.deliverysdk.support.Logs;
import dev.deliverysdk.support.Server;
import dev.deliverysdk.support.Site;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class FollowSyncTest extends CacheFixture {
  private static final String INIT = "";

  private static final Answer OTHER = Answer.json(Content.single(Site.item("note", "other")));

  /** What Sync answers to each token. To any other, that there is nothing new. */
  private final Map<String, Answer> deltas = new ConcurrentHashMap<>();

  private volatile String title = "old";

  @BeforeEach
  void follow() {
    cache = settings().followSync(Duration.ofMillis(10)).build();
    deltas.put(INIT, page("t1", ""));
    server.answer(
        Answer.depending(
            request ->
                request.path().startsWith("/v2/")
                    ? deltas.getOrDefault(token(request), page(token(request), ""))
                    : request.path().endsWith("home") ? home(title) : OTHER));
  }

  @Test
  void invalidatesWhatChangedAndNothingElse() {
    DeliveryClient client = following();
    int requests = server.requests().size();
    soon().until(() -> server.requests().size() >= requests + 3);
    title = "new";
    deltas.put("t1", homeChanged("t2"));

    awaitToken("t2");
    assertThat(client.fetch(HOME).title()).isEqualTo("new");
    assertThat(client.fetch(Query.item("other").withResponse()).fromCache()).isTrue();
    assertThat(ends).allMatch(end -> end.call().background() == end.call().path().contains("sync"));
  }

  @Test
  void keepsItsPlaceThroughAnOutage() {
    DeliveryClient client = following();
    try (Logs logs = new Logs("dev.deliverysdk.cache")) {
      deltas.put("t1", Answer.status(503, ""));
      soon().until(() -> ends.stream().filter(end -> end.failure().isPresent()).count() >= 3);
      assertThat(logs.lines()).singleElement().asString().contains("keeps trying", "503");
    }
    assertThat(client.fetch(HOME.withResponse()).fromCache()).isTrue();

    title = "new";
    deltas.put("t1", homeChanged("t2"));

    awaitToken("t2");
    assertThat(client.fetch(HOME).title()).isEqualTo("new");
    assertThat(server.requests()).filteredOn(each -> each.method().equals("POST")).hasSize(1);
  }

  @Test
  void outdatesTheCacheWhenItsTokenIsRefused() {
    DeliveryClient client = following();
    deltas.put(INIT, page("u1", ""));
    deltas.put("t1", Answer.status(400, Content.error(107, "Bad token.")));

    awaitToken("u1");
    assertThat(client.fetch(Query.item("other").withResponse()).fromCache()).isFalse();
    server.answer(Answer.status(503, ""));
    assertThat(client.fetch(HOME.withResponse()).stale()).isTrue();
  }

  @Test
  void outdatesWhatWasCachedBeforeItGotItsFirstToken() {
    deltas.put(INIT, Answer.status(503, ""));
    DeliveryClient client = client();
    client.fetch(HOME);

    title = "new";
    deltas.put(INIT, page("t1", ""));

    awaitToken("t1");
    assertThat(client.fetch(HOME).title()).isEqualTo("new");
  }

  @Test
  void doesNotSpinWhenEvenNewTokensAreRefused() {
    cache = settings().followSync(Duration.ofMillis(100)).build();
    deltas.put("t1", Answer.status(400, ""));
    client();

    soon().until(() -> server.requests().size() >= 4);
    assertThat(server.gapBefore(3)).isGreaterThanOrEqualTo(Duration.ofMillis(100));
  }

  @Test
  void stopsWithItsClient() {
    following().close();

    soon().until(() -> server.connectionsOpen() == 0);
    int requests = server.requests().size();
    soon().during(Duration.ofMillis(100)).until(() -> server.requests().size() == requests);
  }

  private DeliveryClient following() {
    DeliveryClient client = client();
    awaitToken("t1");
    client.fetch(HOME);
    client.fetch(Query.item("other"));
    return client;
  }

  private void awaitToken(String token) {
    soon().until(() -> server.requests().stream().anyMatch(each -> token(each).equals(token)));
  }

  private static String token(Server.Received request) {
    return request.headers().getOrDefault("x-continuation", INIT);
  }

  private static Answer homeChanged(String next) {
    return page(next, "{\"change_type\":\"changed\",\"data\":" + Site.item("note", "home") + "}");
  }

  private static Answer page(String token, String item) {
    return Answer.json("{\"items\":[" + item + "]}", "X-Continuation: " + token);
  }
}
