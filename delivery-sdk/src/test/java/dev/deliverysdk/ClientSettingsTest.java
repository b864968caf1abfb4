package dev.deliverysdk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.deliverysdk.query.Field;
import dev.deliverysdk.query.Filter;
import dev.deliverysdk.query.Query;
import dev.deliverysdk.support.Answer;
import dev.deliverysdk.support.Content;
import dev.deliverysdk.support.Logs;
import dev.deliverysdk.support.Server;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.assertj.core.util.Throwables;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ClientSettingsTest {
  private static final String KEY = "ew0K.eyJ-very_secret.c2ln";

  @AutoClose private final Server server = new Server();

  @Test
  void takesSettingsAsPeoplePasteThem() {
    server
        .client(
            b ->
                b.secureApiKey(" " + KEY + "\r\n")
                    .environmentId(Server.ENVIRONMENT.toUpperCase(Locale.ROOT) + "\n")
                    .baseUrl(URI.create(server.url() + "/cms/v1/")))
        .fetch(Query.item("hello"));

    assertThat(server.lastRequest().target())
        .isEqualTo("/cms/v1/" + Server.ENVIRONMENT + "/items/hello");
    assertThat(server.lastRequest().headers()).containsEntry("authorization", "Bearer " + KEY);
  }

  @Test
  void sendsItsNameAndCustomHeaders() {
    server
        .client(b -> b.header("X-Tenant", "a").header("X-KC-SOURCE", "shop;1"))
        .fetch(Query.item("hello").header("x-tenant", "b").waitForNewContent());

    assertThat(server.lastRequest().headers())
        .containsEntry(
            "x-kc-sdkid",
            "maven;dev.deliverysdk:delivery-sdk;" + System.getProperty("project.version"))
        .containsEntry("x-tenant", "b")
        .containsEntry("x-kc-source", "shop;1")
        .containsEntry("x-kc-wait-for-loading-new-content", "true")
        .doesNotContainKeys("authorization", "upgrade");
  }

  @Test
  void noTextHoldsTheKeyOrAQueryStringEvenIfTheServerEchoesThem() {
    Function<Server.Received, String> echo =
        request -> "Refused " + request.headers().get("authorization") + " for " + request.target();
    server.answer(
        Answer.depending(request -> Answer.status(503, echo.apply(request))),
        Answer.depending(request -> Answer.status(401, Content.error(3, echo.apply(request)))),
        Answer.depending(request -> Answer.json(echo.apply(request))),
        Answer.depending(request -> Answer.raw("HTTP/1.1 " + echo.apply(request) + "\r\n\r\n")));
    DeliveryClient client =
        server.client(b -> b.previewApiKey(KEY).retryPolicy(Server.quickRetries().build()));
    Filter filter = Field.text("email").eq("very_private");
    Query<?> query = Query.items().where(filter).header("X-Token", "very_private");

    try (Logs logs = new Logs("dev.deliverysdk")) {
      List<String> texts = new ArrayList<>(List.of(client.toString(), filter.toString()));
      for (int i = 0; i < 3; i++) {
        texts.add(Throwables.getStackTrace(catchThrowable(() -> client.fetch(query))));
      }
      texts.addAll(logs.lines());

      assertThat(texts)
          .anyMatch(text -> text.contains("HTTP 401: Refused") && text.contains("req-1"))
          .noneMatch(text -> text.contains("very_"));
    }
  }

  @Test
  void refusesBadSettingsWhereTheyAreGiven() {
    Map<String, Consumer<DeliveryClientBuilder>> mistakes =
        Map.of(
            "environment ID. Call", DeliveryClientBuilder::build,
            "must be a GUID", b -> b.environmentId(KEY),
            "without \"Bearer\"", b -> b.secureApiKey("Bearer " + KEY),
            "either a secure or a preview key", b -> b.secureApiKey(KEY).previewApiKey(KEY),
            "needs http or https", b -> b.baseUrl(URI.create("localhost:8089")),
            "cannot have a user", b -> b.baseUrl(URI.create("http://me:" + KEY + "@localhost")),
            "one line", b -> b.header("X-A", "a\r\nX-B: " + KEY),
            "use secureApiKey", b -> b.header("Authorization", KEY),
            "timeout must be positive", b -> b.timeout(Duration.ZERO),
            "neither a class", b -> b.models(String.class));

    mistakes.forEach(
        (message, mistake) ->
            assertThatIllegalArgumentException()
                .isThrownBy(() -> mistake.accept(DeliveryClient.builder()))
                .withMessageContaining(message)
                .withMessageNotContaining(KEY));
  }
}
