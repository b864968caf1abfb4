package dev.deliverysdk.cache;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.content.ContentChange;
import dev.deliverysdk.query.Query;
import dev.deliverysdk.support.Answer;
import dev.deliverysdk.support.Content;
import dev.deliverysdk.support.Site;
import java.time.Instant;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** An edit to a type spares the items of other types, and a rename is never missed. */
class TypeChangeTest extends CacheFixture {
  private static final String ENVIRONMENT = "aaaaaaaa-2222-3333-4444-555555555555";

  private final DeliveryClient client = client(builder -> builder.environmentId(ENVIRONMENT));

  @Test
  void anEditDropsOnlyItsOwnItems() {
    fetch("post", "news");
    fetch("page", "home");

    changed("post");

    assertThat(fetch("post", "news")).isFalse();
    assertThat(fetch("page", "home")).isTrue();
  }

  @Test
  void aTypeThatIsNeverFetchedCostsOneReloadOnly() {
    fetch("page", "home");
    changed("unused");
    assertThat(fetch("page", "home")).isFalse();

    changed("unused");

    assertThat(fetch("page", "home")).isTrue();
  }

  @Test
  void aRenameIsSeenThoughTheNewCodenameCameBeforeTheNews() {
    fetch("post", "early");
    fetch("article", "late");

    changed("article");

    assertThat(fetch("article", "early")).isFalse();
  }

  @Test
  void aRenameCoversAFetchInFlight() {
    server.answer(Site.held(release, answer("post", "early")));
    var slow = client.fetchAsync(Query.item("early"));
    awaitRequests(1);
    fetch("article", "late");

    changed("article");
    release.countDown();
    slow.join();

    assertThat(fetch("article", "early")).isFalse();
  }

  @Test
  void aCodenameThatAnotherTypeGaveUpIsNew() {
    fetch("post", "old");
    changed("legacy_post");
    fetch("post_v2", "news");

    changed("post");

    assertThat(fetch("post", "news")).isFalse();
  }

  @Test
  void theCodenameOfADeletedTypeIsNew() {
    fetch("post", "old");
    invalidate("deleted", ENVIRONMENT, "post");
    fetch("post_v2", "news");

    changed("post");

    assertThat(fetch("post", "news")).isFalse();
  }

  @Test
  void whatOneEnvironmentHoldsSaysNothingOfAnother() {
    fetch("post", "news");
    fetch("page", "home");

    invalidate("changed", Site.id("staging"), "post");

    assertThat(fetch("page", "home")).isFalse();
  }

  /** Returns whether it was a hit. */
  private boolean fetch(String type, String codename) {
    server.answer(answer(type, codename));
    return client.fetch(Query.item(codename).withResponse()).fromCache();
  }

  private static Answer answer(String type, String codename) {
    return Answer.json(Content.single(Site.item(type, codename)));
  }

  private void changed(String type) {
    invalidate("changed", ENVIRONMENT, type);
  }

  private void invalidate(String action, String environment, String type) {
    var event =
        new ContentChange.Event(action, Instant.EPOCH, Optional.of(environment), Optional.empty());
    cache.invalidate(new ContentChange.Type(event, Site.id("a type"), type, type));
  }
}
