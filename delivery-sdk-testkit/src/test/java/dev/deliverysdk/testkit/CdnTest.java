package dev.deliverysdk.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class CdnTest {
  private static final String[] WAIT = {"X-KC-Wait-For-Loading-New-Content", "true"};
  private static final String BIO = "/item/elements/bio/value";

  @RegisterExtension
  static final LocalDeliveryApiExtension local =
      LocalDeliveryApiExtension.of(Call.cafe().cdn().pageSize(1));

  private final LocalDeliveryApi api = local.api();

  private String outcome(String path, String... headers) {
    Call call = Call.get(api, path, headers);
    return call.status()
        + " "
        + call.header("X-Cache")
        + ("1".equals(call.header("X-Stale-Content")) ? " stale" : "");
  }

  @Test
  void repeatsAreFreeButMissingItemsAreNot() {
    api.faults().rateLimit(3, Duration.ofHours(1));
    assertThat(outcome("/items/ada")).isEqualTo("200 MISS");
    assertThat(outcome("/items/nobody")).isEqualTo("404 MISS");
    assertThat(outcome("/items/nobody")).isEqualTo("404 MISS");
    assertThat(outcome("/items/nobody")).isEqualTo("429 MISS");
    api.publish(TestItem.of("author", "grace"));
    assertThat(outcome("/items/ada")).isEqualTo("200 HIT");
    assertThat(outcome("/items/ada", WAIT)).isEqualTo("200 HIT");
    assertThat(api.requestCount()).isEqualTo(6);
    assertThat(api.uncachedRequestCount()).isEqualTo(4);
  }

  @Test
  void anOldCopyIsServedWhileItIsRefreshed() {
    String before = Call.get(api, "/items/ada").text(BIO);
    api.change("ada", item -> item.text("bio", "Edited"));
    Call stale = Call.get(api, "/items/ada");
    assertThat(stale.text(BIO)).isEqualTo(before);
    assertThat(stale.header("X-Stale-Content")).isEqualTo("1");
    assertThat(Call.get(api, "/items/ada").text(BIO)).isEqualTo("Edited");

    api.unpublish("ada");
    assertThat(outcome("/items/ada")).isEqualTo("200 HIT stale");
    assertThat(outcome("/items/ada")).isEqualTo("404 MISS");
  }

  @Test
  void aRequestThatWaitsGetsTheNewContentAndPaysForIt() {
    assertThat(outcome("/items/ada")).isEqualTo("200 MISS");
    api.change("ada", item -> item.text("bio", "Edited"));
    assertThat(Call.get(api, "/items/ada", WAIT).text(BIO)).isEqualTo("Edited");
    assertThat(outcome("/items/ada")).isEqualTo("200 HIT");
    assertThat(api.uncachedRequestCount()).isEqualTo(2);
  }

  @Test
  void theLanguagesCannotBeWaitedFor() {
    assertThat(outcome("/languages")).isEqualTo("200 MISS");
    api.publish(TestItem.of("author", "grace").language("cs"));
    assertThat(outcome("/languages", WAIT)).isEqualTo("200 HIT stale");
  }

  @Test
  void eachPageOfTheFeedHasItsOwnCopyAndSyncHasNone() {
    String token = Call.get(api, "/items-feed").header("X-Continuation");
    assertThat(outcome("/items-feed", "X-Continuation", token)).isEqualTo("200 MISS");

    String sync = api.baseUrl() + "/v2/" + api.environmentId() + "/sync";
    String start = Call.send("POST", sync + "/init").header("X-Continuation");
    assertThat(Call.send("GET", sync, "X-Continuation", start).codenames()).isEmpty();
    api.unpublish("ada");
    assertThat(Call.send("GET", sync, "X-Continuation", start).at("/items")).hasSize(1);
  }
}
