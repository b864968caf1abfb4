package dev.deliverysdk.endpoints;

import static dev.deliverysdk.support.Answer.json;
import static dev.deliverysdk.support.Answer.status;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.DeliveryMappingException;
import dev.deliverysdk.content.ContentChange;
import dev.deliverysdk.content.ContentChange.Event;
import dev.deliverysdk.content.ItemSystem;
import dev.deliverysdk.query.Query;
import dev.deliverysdk.query.SyncPage;
import dev.deliverysdk.support.Answer;
import dev.deliverysdk.support.Server;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SyncTest {
  private static final String NOTHING =
      "{\"items\":[],\"types\":[],\"languages\":[],\"taxonomies\":[]}";
  private static final Instant NOON = Instant.parse("2026-03-02T12:00:00.9034417Z");

  @AutoClose private final Server server = new Server();
  private final DeliveryClient client =
      server.client(builder -> builder.retryPolicy(Server.quickRetries().build()));

  @Test
  void initPostsToVersionTwoAndGivesAToken() {
    server.answer(json(NOTHING, "X-Continuation: first"));

    assertThat(client.fetch(Query.syncInit())).isEqualTo(new SyncPage(List.of(), "first"));
    assertThat(server.lastRequest().method()).isEqualTo("POST");
    assertThat(server.lastRequest().target()).isEqualTo("/v2/" + Server.ENVIRONMENT + "/sync/init");
  }

  @Test
  void eachArrayGivesItsOwnKindOfChange() {
    server.answer(
        json(
            "{\"items\":[%s],\"types\":[%s],\"taxonomies\":[%s],\"languages\":[%s]}"
                .formatted(
                    delta("changed", "hello"),
                    delta("deleted", "post"),
                    delta("changed", "topics"),
                    delta("deleted", "cs")),
            "X-Continuation: b"));

    SyncPage page = client.fetch(Query.sync("a+/=\n"));

    Event changed = Event.of("changed", NOON);
    Event deleted = Event.of("deleted", NOON);
    assertThat(page.changes())
        .containsExactly(
            new ContentChange.Item(
                changed,
                new ItemSystem(
                    "id",
                    "Name",
                    "hello",
                    "en",
                    "post",
                    "default",
                    Instant.EPOCH,
                    Optional.empty(),
                    Optional.empty())),
            new ContentChange.Type(deleted, "id", "Name", "post"),
            new ContentChange.Taxonomy(changed, "id", "Name", "topics"),
            new ContentChange.Language(deleted, "id", "Name", "cs"));
    assertThat(page.changes())
        .map(ContentChange::isRemoval)
        .containsExactly(false, true, false, true);
    assertThat(page.isCaughtUp()).isFalse();
    assertThat(page.next()).isEqualTo(Query.sync("b"));
    assertThat(server.lastRequest().target()).isEqualTo("/v2/" + Server.ENVIRONMENT + "/sync");
    assertThat(server.lastRequest().headers()).containsEntry("x-continuation", "a+/=");
  }

  @Test
  void newActionsAndKindsAreKeptAndOtherNewKeysAreIgnored() {
    server.answer(
        json(
            "{\"notes\":[\"x\",{}],\"meta\":{\"a\":[1]},\"types\":[%s],\"holograms\":[%s,{\"change_type\":\"lit\",\"timestamp\":7}]}"
                .formatted(delta("merged", "post"), delta("changed", "ghost")),
            "X-Continuation: b"));

    assertThat(client.fetch(Query.sync("a")).changes())
        .containsExactly(
            new ContentChange.Type(Event.of("merged", NOON), "id", "Name", "post"),
            new ContentChange.Unknown(
                Event.of("changed", NOON), "holograms", "id", "Name", "ghost"),
            new ContentChange.Unknown(Event.of("lit", Instant.EPOCH), "holograms", "", "", ""));
  }

  @Test
  void aRestartFromTheSavedTokenRepeatsThePageThatWasNotSaved() {
    server.answer(
        Answer.depending(
            request -> {
              int at = Integer.parseInt(request.headers().get("x-continuation"));
              return at < 3
                  ? json(
                      "{\"items\":[" + delta("changed", "item_" + at) + "]}",
                      "X-Continuation: " + (at + 1))
                  : json(NOTHING, "X-Continuation: 3");
            }));
    SyncPage saved = client.fetch(Query.sync("0"));
    SyncPage lostInCrash = client.fetch(saved.next());

    List<ContentChange> afterRestart = new ArrayList<>();
    DeliveryClient restarted = server.client();
    for (SyncPage page = restarted.fetch(Query.sync(saved.token()));
        !page.isCaughtUp();
        page = restarted.fetch(page.next())) {
      afterRestart.addAll(page.changes());
    }

    assertThat(afterRestart)
        .containsAll(lostInCrash.changes())
        .map(ContentChange::codename)
        .containsExactly("item_1", "item_2");
  }

  @Test
  void aRetrySendsTheSameToken() {
    server.answer(status(503, ""), json(NOTHING, "X-Continuation: b"));

    assertThat(client.fetch(Query.sync("a")).token()).isEqualTo("b");
    assertThat(server.requests())
        .map(request -> request.headers().get("x-continuation"))
        .containsExactly("a", "a");
  }

  @Test
  void aReplyThatIsNoDeltaNeverPassesForCaughtUp() {
    server.answer(json(NOTHING), json("{\"status\":\"ok\"}", "X-Continuation: b"));

    assertThatThrownBy(() -> client.fetch(Query.sync("a")))
        .isInstanceOf(DeliveryMappingException.class)
        .hasMessageContaining("no X-Continuation");
    assertThatThrownBy(() -> client.fetch(Query.sync("a")))
        .isInstanceOf(DeliveryMappingException.class)
        .hasMessageContaining("expected \"items\"");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", " ", "a\r\nX-Other: b"})
  void aTokenThatCannotBeOneIsRefused(String token) {
    assertThatIllegalArgumentException().isThrownBy(() -> Query.sync(token));
  }

  private static String delta(String action, String codename) {
    return """
        {"data":{"system":{"id":"id","name":"Name","codename":"%s","language":"en","type":"post"},"new":{}},\
        "new":[],"change_type":"%s","timestamp":"%s"}"""
        .formatted(codename, action, NOON);
  }
}
