package dev.deliverysdk.query;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.support.Answer;
import dev.deliverysdk.support.Server;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class RequestDefaultsTest {
  private static final String WAIT = "x-kc-wait-for-loading-new-content";

  private final Server server = new Server();

  RequestDefaultsTest() {
    server.answer(Answer.json("{}"));
  }

  @AfterEach
  void stop() throws IOException {
    server.close();
  }

  @Test
  void theClientsLanguageGoesWhereTheQueryNamesNoneAndTheEndpointTakesOne() {
    DeliveryClient client = server.client(builder -> builder.language("es"));

    assertThat(List.<Query<?>>of(Query.item("a"), Query.items(), Query.feed()))
        .allSatisfy(
            query -> assertThat(sent(client, query).parameters()).containsExactly("language=es"));
    assertThat(sent(client, Query.items().language("de")).parameters())
        .containsExactly("language=de");
    assertThat(
            List.<Query<?>>of(
                Query.types(), Query.itemUsedIn("a"), Query.languages(), Query.syncInit()))
        .allSatisfy(query -> assertThat(sent(client, query).parameters()).isEmpty());
  }

  @Test
  void previewWaitsForNewContentWhereTheApiCan() {
    DeliveryClient preview = server.client(builder -> builder.previewApiKey("a.b.c"));

    assertThat(
            List.<Query<?>>of(Query.item("a"), Query.feed(), Query.types(), Query.itemUsedIn("a")))
        .allSatisfy(
            query -> assertThat(sent(preview, query).headers()).containsEntry(WAIT, "true"));
    assertThat(List.<Query<?>>of(Query.languages(), Query.syncInit(), Query.sync("token")))
        .allSatisfy(query -> assertThat(sent(preview, query).headers()).doesNotContainKey(WAIT));
    assertThat(sent(server.client(), Query.items()).headers()).doesNotContainKey(WAIT);
  }

  private Server.Received sent(DeliveryClient client, Query<?> query) {
    client.fetch(query.rawJson());
    return server.lastRequest();
  }
}
