package dev.deliverysdk.query;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deliverysdk.DeliveryApiException;
import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.cache.DeliveryCache;
import dev.deliverysdk.content.ContentChange;
import dev.deliverysdk.support.Answer;
import dev.deliverysdk.support.Content;
import dev.deliverysdk.support.Note;
import dev.deliverysdk.support.Server;
import dev.deliverysdk.support.Site;
import dev.deliverysdk.testkit.LocalDeliveryApi;
import dev.deliverysdk.testkit.TestItem;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class CdnTagsTest {
  private static final List<String> NAMES = List.of("a", "b", "c", "d", "e", "f", "g", "h");
  private static final List<Query<?>> QUERIES =
      List.of(
          Query.item("a").depth(0).optional(),
          Query.item("b").optional(),
          Query.item("c").depth(2).optional(),
          Query.item("d").elements("body").optional(),
          Query.item("h").optional(),
          Query.items().where(Field.TYPE.eq("post")).depth(0),
          Query.items().where(Field.TYPE.eq("page")).limit(1).includeTotalCount(),
          Query.items().where(Field.linkedItems("related").contains("g")).elements("title").first(),
          Query.items().elements("title").byCodenames(List.of("f", "g")),
          Query.feed().where(Field.TYPE.eq("page")),
          Query.itemUsedIn("b"));

  private final Server server = new Server();

  @AfterEach
  void stop() throws IOException {
    server.close();
  }

  @Test
  void aChangeSharesATagWithEveryResponseThatItOutdates() {
    Random random = new Random(20260301);
    List<String> codenames = new ArrayList<>(NAMES.subList(0, 6));
    Set<Integer> published = new HashSet<>();
    int outdated = 0;
    int spared = 0;
    try (LocalDeliveryApi api = LocalDeliveryApi.builder().start();
        DeliveryClient client =
            DeliveryClient.builder()
                .baseUrl(api.baseUrl())
                .environmentId(api.environmentId())
                .build()) {
      String token = client.fetch(Query.syncInit()).token();
      List<Seen> before = read(client);
      for (int edit = 0; edit < 40; edit++) {
        int n = random.nextInt(codenames.size());
        String action =
            published.add(n)
                ? "published"
                : pick(random, List.of("published", "unpublished", "metadata_changed"));
        switch (action) {
          case "published" -> api.publish(version(n, codenames, random));
          case "unpublished" -> {
            api.unpublish(codenames.get(n));
            published.remove(n);
          }
          default -> {
            String free =
                pick(random, NAMES.stream().filter(name -> !codenames.contains(name)).toList());
            api.rename(codenames.set(n, free), free);
          }
        }
        SyncPage sync = client.fetch(Query.sync(token));
        token = sync.token();
        ContentChange webhook = Site.change(action, Site.id("" + n), type(n), codenames.get(n));
        List<Seen> after = read(client);
        for (int q = 0; q < QUERIES.size(); q++) {
          Set<String> tags = before.get(q).tags();
          if (!before.get(q).json().equals(after.get(q).json())) {
            outdated++;
            for (ContentChange change : List.of(webhook, sync.changes().get(0))) {
              assertThat(change.tags())
                  .as("%s after %s", QUERIES.get(q), change)
                  .containsAnyElementsOf(tags)
                  .containsAnyElementsOf(collapsed(tags));
            }
          } else if (Collections.disjoint(webhook.tags(), tags)) {
            spared++;
          }
        }
        before = after;
      }
    }
    assertThat(outdated).isGreaterThan(50);
    assertThat(spared).isGreaterThan(50);
  }

  @Test
  void tagsAreTheSameWithAnyModelAndWithOrWithoutACache() {
    String body = "<a data-item-id=\"GONE\">x</a><a data-asset-id=\"pdf\" href=\"/a.pdf\">y</a>";
    server.answer(
        Answer.json(
            Content.single(
                Site.item(
                    "note",
                    "home",
                    Content.text("title", "Home"),
                    Content.links("related", "ada", "absent"),
                    Content.richText("body", body)),
                Site.item("author", "ada"))));
    DeliveryClient cached =
        server.client(builder -> builder.cache(DeliveryCache.builder().build()));
    ItemQuery<Note> typed = Query.item("home", Note.class);

    for (DeliveryClient client : List.of(server.client(), cached, cached)) {
      for (Query<?> query :
          List.of(
              typed,
              typed.skipCache(),
              typed.rawJson(),
              typed.withResponse(),
              Query.item("home"))) {
        assertThat(client.fetch(query.withResponse()).tags())
            .containsExactlyInAnyOrder(
                "all",
                "items",
                "item:home",
                "item:ada",
                "item:absent",
                "type:note",
                "type:author",
                "id:" + Site.id("home"),
                "id:" + Site.id("ada"),
                "id:gone",
                "id:pdf",
                "any-asset",
                "link-by-codename",
                "link-by-id");
      }
    }
    int requests = server.requests().size();
    cached.fetch(typed);
    assertThat(server.requests()).as("withResponse() shares the query's entry").hasSize(requests);
  }

  @Test
  void otherKindsOfChangeReachWhatUsesThem() {
    server.answer(
        Answer.json(
            Content.single(
                Site.item(
                    "note",
                    "home",
                    Content.element("topics", "taxonomy", "[],\"taxonomy_group\":\"topics\""),
                    Content.element(
                        "image", "asset", "[{\"url\":\"https://assets.invalid/a.png\"}]")))));
    Set<String> tags = server.client().fetch(Query.item("home").withResponse()).tags();
    ContentChange.Event changed = Site.event("changed");

    assertThat(
            List.of(
                ContentChange.type("note"),
                ContentChange.taxonomy("topics"),
                ContentChange.language("en"),
                new ContentChange.Type(changed, "1", "", "renamed"),
                new ContentChange.Taxonomy(changed, "2", "", "renamed"),
                new ContentChange.Asset(changed, "3", "", "photo"),
                new ContentChange.Unknown(changed, "hologram", "", "", "")))
        .allSatisfy(
            change ->
                assertThat(change.tags())
                    .containsAnyElementsOf(tags)
                    .containsAnyElementsOf(collapsed(tags)));
    assertThat(List.of(ContentChange.type("other"), ContentChange.taxonomy("other")))
        .allSatisfy(change -> assertThat(change.tags()).doesNotContainAnyElementsOf(tags));
  }

  @Test
  void aVisitorsTextCannotReachTheHeader() {
    server.answer(Answer.status(404, Content.error(100, "Not found.")));
    for (String codename : List.of("a b,c\r\nSet-Cookie: x", "žluť", "x".repeat(900))) {
      Query<?> query = Query.item(codename).optional();
      Set<String> tags = server.client().fetch(query.withResponse()).tags();

      assertThat(tags).isEqualTo(query.tags()).allMatch(tag -> tag.matches("[a-z0-9]{1,10}"));
      assertThat(ContentChange.item(codename).tags())
          .containsAnyElementsOf(tags)
          .allMatch(tag -> tag.matches("[a-z0-9-]{1,20}"));
    }
  }

  @Test
  void aLargeResponseFitsAHeaderAndIsStillPurgedByEachOfItsItems() {
    List<String> codenames = IntStream.range(0, 2000).mapToObj(n -> "note_" + n).toList();
    server.answer(
        Answer.json(
            Content.listing(
                codenames.stream().map(name -> Site.item("note", name)).toList(), false)));
    Set<String> tags =
        server.client().fetch(Query.items().where(Field.TYPE.eq("other")).withResponse()).tags();

    assertThat(String.join(" ", tags)).hasSizeLessThanOrEqualTo(3000);
    assertThat(CdnTags.headerValue(tags).split(" ", -1)).containsExactlyInAnyOrderElementsOf(tags);
    assertThat(codenames)
        .noneMatch(name -> Collections.disjoint(Site.published("note", name).tags(), tags));
  }

  private record Seen(String json, Set<String> tags) {}

  private static List<Seen> read(DeliveryClient client) {
    return QUERIES.stream()
        .map(query -> new Seen(json(client, query), client.fetch(query.withResponse()).tags()))
        .toList();
  }

  private static String json(DeliveryClient client, Query<?> query) {
    try {
      return client.fetch(query.rawJson());
    } catch (DeliveryApiException missing) {
      return Integer.toString(missing.status());
    }
  }

  /** The tags as they come out of a page that has too many. */
  private static List<String> collapsed(Set<String> tags) {
    List<String> page = new ArrayList<>(tags);
    page.add("item:" + "x".repeat(5000));
    List<String> header = List.of(CdnTags.headerValue(page).split(" ", -1));
    assertThat(header).noneMatch(tag -> tag.contains(":"));
    return header;
  }

  private static TestItem version(int n, List<String> codenames, Random random) {
    String hyperlink =
        "<a data-item-id=\"" + Site.id("" + random.nextInt(6)) + "\" href=\"\">x</a>";
    return TestItem.of(type(n), codenames.get(n))
        .id(Site.id("" + n))
        .lastModified(Instant.EPOCH)
        .text("title", "Version " + random.nextInt())
        .linkedItems("related", pick(random, codenames))
        .richText("body", "<p>" + hyperlink + "</p>");
  }

  private static String type(int n) {
    return n % 2 == 0 ? "post" : "page";
  }

  private static String pick(Random random, List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
