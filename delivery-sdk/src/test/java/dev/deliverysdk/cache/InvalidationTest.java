package dev.deliverysdk.cache;

import static dev.deliverysdk.support.Content.element;
import static dev.deliverysdk.support.Content.links;
import static dev.deliverysdk.support.Content.listing;
import static dev.deliverysdk.support.Content.richText;
import static dev.deliverysdk.support.Content.single;
import static dev.deliverysdk.support.Site.change;
import static dev.deliverysdk.support.Site.event;
import static dev.deliverysdk.support.Site.id;
import static dev.deliverysdk.support.Site.item;
import static dev.deliverysdk.support.Site.published;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.content.ContentChange;
import dev.deliverysdk.query.Field;
import dev.deliverysdk.query.Query;
import dev.deliverysdk.support.Answer;
import dev.deliverysdk.support.Note;
import dev.deliverysdk.support.Site;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Exactly which responses each kind of change outdates. */
class InvalidationTest extends CacheFixture {
  private record Cached(String name, Query<?> query, String body) {}

  private static final String NONE = listing(List.of(), false);
  private static final String TERMS = "[],\"taxonomy_group\":\"topics\"";
  private static final String FILE = "[{\"name\":\"a.png\",\"url\":\"https://assets.example/a\"}]";
  private static final String DESCRIBED_LINK =
      richText("body", "<a data-item-id=\"" + id("ada") + "\" href=\"\">Ada</a>")
          .replace("\"links\":{}", "\"links\":{\"" + id("ada") + "\":{\"codename\":\"ada\"}}");

  private static final List<Cached> SITE =
      List.of(
          page("plain"),
          new Cached(
              "parent",
              Query.item("parent"),
              single(item("page", "parent", links("by", "ada")), item("author", "ada"))),
          page("lacking", links("by", "ghost")),
          page("embedding", richText("body", "<p></p>", "ghost")),
          page("hyperlink", DESCRIBED_LINK),
          page("deadlink", richText("body", "<a href=\"\" data-item-id=\"" + id("ghost") + "\">")),
          page("tagged", element("topics", "taxonomy", TERMS)),
          page("gallery", element("photos", "asset", FILE)),
          page("download", richText("body", "<a data-asset-id=\"" + id("pdf") + "\" href=\"/\">")),
          new Cached("all", Query.items(), NONE),
          new Cached("notes", Query.items(Note.class), NONE),
          new Cached(
              "feed", Query.feed().where(Field.TYPE.in("note", "author")).cacheFor(HOUR), NONE),
          new Cached("picked", Query.items().byCodenames(List.of("ghost")), NONE),
          new Cached(
              "filtered", Query.items(Note.class).where(Field.taxonomy("t").contains("x")), NONE),
          new Cached("usedIn", Query.itemUsedIn("ada"), NONE),
          new Cached("assetUsedIn", Query.assetUsedIn("pdf"), NONE),
          new Cached("type", Query.type("author"), schema("author", "\"elements\":{}")),
          new Cached(
              "element",
              Query.element("author", "name"),
              "{\"type\":\"text\",\"codename\":\"name\"}"),
          new Cached("types", Query.types(), "{\"types\":[]}"),
          new Cached("taxonomy", Query.taxonomy("topics"), schema("topics", "\"terms\":[]")),
          new Cached("taxonomies", Query.taxonomies(), "{\"taxonomies\":[]}"),
          new Cached("languages", Query.languages(), "{\"languages\":[]}"));

  private static final String OPEN = " all usedIn assetUsedIn";
  private static final String ITEMS =
      "plain parent lacking embedding hyperlink deadlink tagged gallery download"
          + " notes feed picked filtered"
          + OPEN;

  static Stream<Arguments> changes() {
    return Stream.of(
        arguments(published("page", "plain"), "plain" + OPEN),
        arguments(published("note", "new"), "notes feed filtered" + OPEN),
        arguments(published("author", "ada"), "parent hyperlink feed" + OPEN),
        arguments(published("page", "ghost"), "lacking embedding deadlink picked" + OPEN),
        arguments(
            change("metadata_changed", id("plain"), "page", "renamed"),
            "plain lacking embedding picked filtered" + OPEN),
        arguments(
            ContentChange.item("ada"), "parent hyperlink deadlink notes feed filtered" + OPEN),
        arguments(draft("changed"), ""),
        arguments(draft("metadata_changed"), "plain lacking embedding picked filtered" + OPEN),
        arguments(ContentChange.type("author"), "parent feed picked type element types" + OPEN),
        arguments(
            new ContentChange.Type(event("created"), id("video"), "", "video"),
            "picked element types" + OPEN),
        arguments(
            new ContentChange.Type(event("changed"), id("author"), "", "writer"),
            ITEMS + " type element types"),
        arguments(
            new ContentChange.Taxonomy(event("term_changed"), id("topics"), "", "topics"),
            "tagged filtered taxonomy taxonomies"),
        arguments(
            new ContentChange.Taxonomy(event("term_changed"), id("moods"), "", "moods"),
            "filtered taxonomies"),
        arguments(
            new ContentChange.Taxonomy(event("metadata_changed"), id("topics"), "", "themes"),
            "tagged filtered taxonomy taxonomies element types"),
        arguments(
            new ContentChange.Asset(event("changed"), id("logo"), "", "logo"),
            "gallery filtered assetUsedIn"),
        arguments(
            new ContentChange.Asset(event("changed"), id("pdf"), "", "pdf"),
            "gallery download filtered assetUsedIn"),
        arguments(new ContentChange.Asset(event("created"), id("new"), "", "new"), ""),
        arguments(ContentChange.asset("pdf"), "gallery download filtered assetUsedIn"),
        arguments(ContentChange.language("cs"), ITEMS + " languages"),
        arguments(
            new ContentChange.Unknown(event("changed"), "hologram", "", "", ""),
            ITEMS + " type element types taxonomy taxonomies languages"));
  }

  @ParameterizedTest
  @MethodSource("changes")
  void outdatesWhatAChangeTouchesAndNoMore(ContentChange change, String expected) {
    DeliveryClient client = client();
    assertThat(fetchedFromApi(client)).hasSameSizeAs(SITE);

    cache.invalidate(change);

    assertThat(fetchedFromApi(client))
        .containsExactlyInAnyOrder(expected.isEmpty() ? new String[0] : expected.split(" ", -1));
    assertThat(server.requests().stream().skip(SITE.size()))
        .allMatch(request -> request.headers().containsKey(WAIT_HEADER));
    assertThat(fetchedFromApi(client)).isEmpty();
  }

  @Test
  void aQueryThatWasNeverCachedAlsoAsksForTheNewContent() {
    cache.invalidate(published("note", "home"));
    client().fetch(HOME);

    assertThat(server.lastRequest().headers()).containsKey(WAIT_HEADER);
  }

  @Test
  void aFloodOfChangesCannotMakeItForgetOne() {
    server.answer(Site.home("old"), Site.home("new"));
    DeliveryClient client = client();
    client.fetch(HOME);

    cache.invalidate(published("note", "home"));
    IntStream.range(0, 30_000).forEach(n -> cache.invalidate(published("note", "bulk" + n)));

    assertThat(client.fetch(HOME).title()).isEqualTo("new");
    assertThat(client.fetch(HOME.withResponse()).fromCache()).isTrue();
  }

  private List<String> fetchedFromApi(DeliveryClient client) {
    List<String> names = new ArrayList<>();
    for (Cached cached : SITE) {
      server.answer(Answer.json(cached.body()));
      if (!client.fetch(cached.query().withResponse()).fromCache()) {
        names.add(cached.name());
      }
    }
    return names;
  }

  private static Cached page(String codename, String... elements) {
    return new Cached(codename, Query.item(codename), single(item("page", codename, elements)));
  }

  private static String schema(String codename, String rest) {
    return "{\"system\":{\"id\":\"%s\",\"codename\":\"%s\"},%s}"
        .formatted(id(codename), codename, rest);
  }

  private static ContentChange draft(String action) {
    return new ContentChange.Item(
        new ContentChange.Event(action, Instant.EPOCH, Optional.empty(), Optional.of("preview")),
        ContentChange.item(id("plain"), "plain", "en", "page").system());
  }
}
