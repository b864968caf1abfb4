package dev.deliverysdk.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.security.GeneralSecurityException;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import wiremock.com.fasterxml.jackson.databind.JsonNode;

class EditTest {
  private static final String[] PREVIEW = {"Authorization", "Bearer pre.view.key"};
  private static final String SECRET = "c2VjcmV0+/=";

  private record Hook(String signature, String body) {
    String summary() {
      JsonNode first = Json.parse(body.getBytes(UTF_8)).at("/notifications/0");
      return first.at("/message/action").asText()
          + " "
          + first.at("/data/system/codename").asText();
    }
  }

  @RegisterExtension
  static final LocalDeliveryApiExtension local =
      LocalDeliveryApiExtension.of(Call.cafe().previewApiKey("pre.view.key").pageSize(2));

  private final LocalDeliveryApi api = local.api();
  private final List<Hook> hooks = new CopyOnWriteArrayList<>();
  private volatile int hookStatus = 204;
  private volatile CompletableFuture<Void> gate = CompletableFuture.completedFuture(null);
  private HttpServer receiver;
  private URI hookUrl;

  @BeforeEach
  void listen() throws IOException {
    receiver = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    receiver.createContext(
        "/",
        exchange -> {
          hooks.add(
              new Hook(
                  exchange.getRequestHeaders().getFirst("X-Kontent-ai-Signature"),
                  new String(exchange.getRequestBody().readAllBytes(), UTF_8)));
          gate.join();
          exchange.sendResponseHeaders(hookStatus, -1);
          exchange.close();
        });
    receiver.start();
    hookUrl = URI.create("http://127.0.0.1:" + receiver.getAddress().getPort() + "/hook");
  }

  @AfterEach
  void stopListening() {
    gate.complete(null);
    receiver.stop(0);
  }

  @Test
  void aChangeKeepsTheRestAndMovesLastModified() {
    Call before = Call.get(api, "/items/on_roasts");
    api.change("on_roasts", item -> item.text("title", "New"));
    Call after = Call.get(api, "/items/on_roasts");
    assertThat(after.text("/item/elements/title/value")).isEqualTo("New");
    assertThat(after.at("/item/elements/body")).isEqualTo(before.at("/item/elements/body"));
    assertThat(after.text("/item/system/id")).isEqualTo(before.text("/item/system/id"));
    assertThat(after.text("/item/system/last_modified"))
        .isNotEqualTo(before.text("/item/system/last_modified"));
    assertThat(Call.get(api, "/items/on_roasts?language=es-ES").text("/item/elements/title/value"))
        .isEqualTo("Sobre el tueste");
  }

  @Test
  void referencesFollowARename() {
    api.publish(
        TestItem.of("page", "home")
            .richText("body", TestItem.of("article", "brewing").asInsertedItem()));
    api.rename("brewing", "pouring");
    assertThat(Call.get(api, "/items/brewing").status()).isEqualTo(404);
    Call roasts = Call.get(api, "/items/on_roasts");
    assertThat(roasts.text("/item/elements/related/value/0")).isEqualTo("pouring");
    assertThat(roasts.at("/item/elements/body/links").findValuesAsText("codename"))
        .containsExactly("pouring");
    Call home = Call.get(api, "/items/home");
    assertThat(home.text("/item/elements/body/value")).contains("data-codename=\"pouring\"");
    assertThat(home.keys("/modular_content")).containsExactly("pouring");
  }

  @Test
  void aCodenameCanBeUsedAgainAfterARename() {
    api.publish(TestItem.of("page", "a"));
    api.rename("a", "b");
    api.publish(TestItem.of("page", "a"));
    assertThat(Call.get(api, "/items?system.type=page").each("/items", "/system/id"))
        .hasSize(2)
        .doesNotHaveDuplicates();
  }

  @Test
  void anUnpublishedItemStaysNamedButIsMissing() {
    api.unpublish("brewing");
    Call roasts = Call.get(api, "/items/on_roasts");
    assertThat(roasts.text("/item/elements/related/value/0")).isEqualTo("brewing");
    assertThat(roasts.keys("/modular_content")).doesNotContain("brewing");
    assertThat(roasts.keys("/item/elements/body/links")).isEmpty();
    assertThat(Call.get(api, "/items/brewing", PREVIEW).text("/item/system/workflow_step"))
        .isEqualTo("archived");
    api.publish("brewing");
    assertThat(Call.get(api, "/items/brewing").text("/item/system/workflow_step"))
        .isEqualTo("published");
    api.unpublish("on_roasts", "es-ES");
    assertThat(Call.get(api, "/items/on_roasts?language=es-ES").text("/item/system/language"))
        .isEqualTo("en-US");
  }

  @Test
  void onlyPreviewShowsADraft() {
    api.saveDraft(TestItem.of("author", "ada").text("bio", "Draft"));
    assertThat(Call.get(api, "/items/ada").text("/item/elements/bio/value"))
        .isEqualTo("A fictional author.");
    assertThat(Call.get(api, "/items/ada", PREVIEW).text("/item/elements/bio/value"))
        .isEqualTo("Draft");
    String onPreviewHost = api.previewBaseUrl() + "/" + api.environmentId() + "/items/ada";
    assertThat(Call.send("GET", onPreviewHost, PREVIEW).text("/item/system/workflow_step"))
        .isEqualTo("draft");
    assertThat(Call.send("GET", onPreviewHost).status()).isEqualTo(401);
    assertThat(api.requests().toString()).doesNotContain("pre.view.key");
  }

  @Test
  void secureAccessNeedsItsKey() {
    try (LocalDeliveryApi secure = Call.cafe().secureApiKey("s.e.c").start()) {
      assertThat(Call.get(secure, "/items").text("/error_code")).isEqualTo("3");
      assertThat(Call.get(secure, "/types", PREVIEW).status()).isEqualTo(401);
      assertThat(Call.get(secure, "/items", "Authorization", "Bearer s.e.c").codenames())
          .hasSize(4);
    }
  }

  @Test
  void senselessEditsAreRefused() {
    assertThatThrownBy(() -> api.unpublish("nope")).hasMessage("There is no item \"nope\"");
    assertThatThrownBy(() -> api.unpublish("ada", "es-ES"))
        .hasMessageContaining("not published in es-ES");
    assertThatThrownBy(() -> api.rename("ada", "brewing")).hasMessageContaining("already");
    assertThatThrownBy(() -> api.rename("ada", "Ada L")).hasMessageContaining("not a codename");
    assertThatThrownBy(() -> api.change("ada", item -> item.language("de")))
        .hasMessageContaining("must keep");
    assertThat(Call.get(api, "/items").codenames())
        .containsExactly("ada", "brewing", "on_roasts", "origins");
  }

  @Test
  void syncReportsTheLastChangeOfEachObjectPageByPage() {
    String sync = api.baseUrl() + "/v2/" + api.environmentId() + "/sync";
    Call init = Call.send("POST", sync + "/init");
    assertThat(init.at(""))
        .hasToString("{\"items\":[],\"types\":[],\"languages\":[],\"taxonomies\":[]}");
    api.change("ada", item -> item.text("bio", "One"));
    api.rename("brewing", "pouring");
    api.saveDraft(TestItem.of("article", "unseen"));
    api.unpublish("ada");
    api.publish(TestItem.of("page", "home"));

    Call first = Call.send("GET", sync, "X-Continuation", init.header("X-Continuation"));
    assertThat(first.each("/items", "/data/system/codename")).containsExactly("pouring", "ada");
    assertThat(first.each("/items", "/change_type")).containsExactly("changed", "deleted");
    Call second = Call.send("GET", sync, "X-Continuation", first.header("X-Continuation"));
    assertThat(second.each("/items", "/data/system/codename")).containsExactly("home");
    assertThat(second.each("/types", "/data/system/codename")).containsExactly("page");
    Call caughtUp = Call.send("GET", sync, "X-Continuation", second.header("X-Continuation"));
    assertThat(caughtUp.at("")).isEqualTo(init.at(""));

    assertThat(Call.send("GET", sync).text("/error_code")).isEqualTo("107");
    api.reset();
    assertThat(Call.send("GET", sync, "X-Continuation", caughtUp.header("X-Continuation")).status())
        .isEqualTo(400);
  }

  @Test
  void webhooksAreSignedOverTheRawBody() throws GeneralSecurityException {
    api.addWebhook(hookUrl, SECRET);
    api.change("ada", item -> item.name("Žofie")).awaitWebhooks();
    Hook hook = hooks.get(0);
    Mac mac = Mac.getInstance("HmacSHA256");
    mac.init(new SecretKeySpec(SECRET.getBytes(UTF_8), "HmacSHA256"));
    assertThat(hook.signature())
        .isEqualTo(Base64.getEncoder().encodeToString(mac.doFinal(hook.body().getBytes(UTF_8))));
    assertThat(hook.body())
        .startsWith("{\r\n")
        .contains("Žofie", api.environmentId(), "content_item");
  }

  @Test
  void eachSlotHearsOfItsOwnEvents() {
    api.addPreviewWebhook(hookUrl, SECRET);
    api.saveDraft(TestItem.of("page", "home"));
    api.publish("home");
    api.rename("home", "start");
    api.delete("start").awaitWebhooks();
    assertThat(hooks)
        .map(Hook::summary)
        .containsExactly(
            "created home",
            "workflow_step_changed home",
            "metadata_changed start",
            "deleted start");
    assertThat(hooks.get(1).body()).contains("previous_workflow_step", "draft");
  }

  @Test
  void editsFromManyThreadsAreAllKeptAndAnnouncedInOrder() throws InterruptedException {
    api.addWebhook(hookUrl, SECRET);
    List<Thread> editors =
        IntStream.range(0, 8)
            .mapToObj(
                i ->
                    new Thread(
                        () -> {
                          api.publish(TestItem.of("page", "a" + i));
                          api.change("ada", item -> item.number("n" + i, i));
                          api.rename("a" + i, "b" + i);
                          api.unpublish("b" + i).awaitWebhooks();
                        }))
            .toList();
    editors.forEach(Thread::start);
    for (Thread editor : editors) {
      editor.join();
    }
    assertThat(Call.get(api, "/items/ada").keys("/item/elements")).hasSize(9);
    assertThat(hooks).hasSize(32);
    for (int i = 0; i < 8; i++) {
      assertThat(hooks)
          .map(Hook::summary)
          .containsSubsequence("published a" + i, "metadata_changed b" + i, "unpublished b" + i);
    }
  }

  @Test
  void aRefusedWebhookIsReportedAndHoldsNothingUp() {
    api.addWebhook(hookUrl, SECRET);
    hookStatus = 401;
    assertThatThrownBy(api.unpublish("ada")::awaitWebhooks)
        .hasMessageContaining("answered with 401");
    hookStatus = 200;
    api.publish("ada").awaitWebhooks();
    assertThat(hooks).map(Hook::summary).containsExactly("unpublished ada", "published ada");
  }

  @Test
  void deliveryWaitsForTheAnswerAndEndsWithAReset() {
    gate = new CompletableFuture<>();
    api.addWebhook(hookUrl, SECRET);
    Edit sent = api.unpublish("ada");
    Edit queued = api.publish("ada");
    await().until(() -> !hooks.isEmpty());
    assertThat(Call.get(api, "/items/ada").status()).isEqualTo(200);
    assertThat(sent.webhooksDelivered()).isNotDone();
    api.reset();
    assertThatThrownBy(sent::awaitWebhooks).hasMessageContaining("dropped");
    assertThatThrownBy(queued::awaitWebhooks).hasMessageContaining("dropped");
  }
}
