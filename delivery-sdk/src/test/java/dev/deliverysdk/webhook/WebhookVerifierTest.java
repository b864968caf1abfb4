package dev.deliverysdk.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.deliverysdk.content.ContentChange;
import dev.deliverysdk.content.ContentChange.Event;
import dev.deliverysdk.webhook.WebhookException.Reason;
import java.security.GeneralSecurityException;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WebhookVerifierTest {
  private static final String SECRET = "c2VjcmV0+/=";
  private static final String EMPTY = "{\r\n  \"notifications\": []\r\n}";
  private static final String SIGNATURE = "8TkP6Ewmm3vhEncL4PQ3OvKKKt+2LVq79aXeg8z2SZ8=";

  private final WebhookVerifier verifier = WebhookVerifier.of(SECRET);

  @Test
  void signsTheRawBytesWithTheSecretAsDisplayed() {
    assertThat(verifier.read(EMPTY.getBytes(UTF_8), SIGNATURE)).isEmpty();
    assertThat(WebhookVerifier.of(SECRET + "\n").read(EMPTY.getBytes(UTF_8), " " + SIGNATURE))
        .isEmpty();
    assertRefused(EMPTY.replace("\r", ""), SIGNATURE, Reason.BAD_SIGNATURE);
  }

  @Test
  void refusesABadOrMissingSignatureBeforeParsing() {
    assertRefused("not JSON", null, Reason.MISSING_SIGNATURE);
    assertRefused("not JSON", " ", Reason.MISSING_SIGNATURE);
    assertRefused("not JSON", SIGNATURE, Reason.BAD_SIGNATURE);
    assertRefused(EMPTY, "not Base64!", Reason.BAD_SIGNATURE);
    assertRefused(EMPTY, SIGNATURE.substring(0, 10), Reason.BAD_SIGNATURE);
  }

  @Test
  void acceptsAnyOfSeveralSecretsAndNoOther() {
    byte[] body = EMPTY.getBytes(UTF_8);

    assertThat(WebhookVerifier.of("other", SECRET).read(body, SIGNATURE)).isEmpty();
    assertThat(WebhookVerifier.of(List.of(SECRET, "other")).read(body, SIGNATURE)).isEmpty();
    assertThatExceptionOfType(WebhookException.class)
        .isThrownBy(() -> WebhookVerifier.of("one", "other").read(body, SIGNATURE));
    assertThatIllegalArgumentException().isThrownBy(() -> WebhookVerifier.of(List.of()));
    assertThatIllegalArgumentException().isThrownBy(() -> WebhookVerifier.of(SECRET, " "));
  }

  @Test
  void aChangeKeepsItsActionContext() throws GeneralSecurityException {
    String context = "\"action_context\":{\"previous_workflow_step\":\"draft\",\"ids\":[1]}";
    ContentChange change = read(notification("content_item").replace("\"new\":{}", context)).get(0);

    assertThat(change.event().actionContext())
        .isEqualTo(Map.of("previous_workflow_step", "draft", "ids", "[1]"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", " \n"})
  void refusesABlankSecret(String secret) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> WebhookVerifier.of(secret))
        .withMessageContaining("blank");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "null", "[]", "{}", "{\"notifications\":[", "{\"notifications\":1}"})
  void aSignedBodyOfAnotherShapeIsAnError(String body) throws GeneralSecurityException {
    assertRefused(body, sign(body), Reason.BAD_PAYLOAD);
  }

  @Test
  void givesTypedChangesInOrder() throws GeneralSecurityException {
    List<ContentChange> changes =
        read(
            notification("content_item"),
            notification("content_item_variant"),
            notification("content_type"),
            notification("taxonomy"),
            notification("language"),
            notification("asset"),
            notification("hologram"));

    Event event =
        new Event(
            "published",
            Instant.parse("2026-03-02T08:00:55.12Z"),
            Optional.of("env"),
            Optional.of("published"));
    ContentChange.Item item = (ContentChange.Item) changes.get(0);
    assertThat(item.event()).isEqualTo(event);
    assertThat(item.system().type()).isEqualTo("post");
    assertThat(item.system().language()).isEqualTo("cs");
    assertThat(changes)
        .containsExactly(
            item,
            item,
            new ContentChange.Type(event, "7", "Žluť", "hello"),
            new ContentChange.Taxonomy(event, "7", "Žluť", "hello"),
            new ContentChange.Language(event, "7", "Žluť", "hello"),
            new ContentChange.Asset(event, "7", "Žluť", "hello"),
            new ContentChange.Unknown(event, "hologram", "7", "Žluť", "hello"));
  }

  @Test
  void anUnreadableNotificationDoesNotLoseTheOthers() throws GeneralSecurityException {
    assertThat(read("{}", "7", "{\"data\":{\"system\":[]}}", notification("asset")))
        .hasExactlyElementsOfTypes(
            ContentChange.Unknown.class,
            ContentChange.Unknown.class,
            ContentChange.Unknown.class,
            ContentChange.Asset.class);
  }

  private static String notification(String objectType) {
    return """
        {"message":{"environment_id":"env","object_type":"%s","action":"published",
          "delivery_slot":"published","new":{}},
         "data":{"system":{"id":"7","name":"Žluť","codename":"hello","language":"cs","type":"post",
          "last_modified":"2026-03-02T08:00:55.12Z"}}}"""
        .formatted(objectType);
  }

  private List<ContentChange> read(String... notifications) throws GeneralSecurityException {
    String body = "{\"notifications\":[" + String.join(",", notifications) + "]}";
    return verifier.read(body.getBytes(UTF_8), sign(body));
  }

  private static String sign(String body) throws GeneralSecurityException {
    Mac mac = Mac.getInstance("HmacSHA256");
    mac.init(new SecretKeySpec(SECRET.getBytes(UTF_8), "HmacSHA256"));
    return Base64.getEncoder().encodeToString(mac.doFinal(body.getBytes(UTF_8)));
  }

  private void assertRefused(String body, String signature, Reason reason) {
    assertThatExceptionOfType(WebhookException.class)
        .isThrownBy(() -> verifier.read(body.getBytes(UTF_8), signature))
        .withMessageNotContaining(SECRET)
        .withMessageNotContaining(SIGNATURE)
        .extracting(WebhookException::reason)
        .isEqualTo(reason);
  }
}
