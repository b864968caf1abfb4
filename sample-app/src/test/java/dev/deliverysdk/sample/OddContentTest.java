package dev.deliverysdk.sample;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deliverysdk.testkit.LocalDeliveryApi;
import dev.deliverysdk.testkit.TestItem;
import java.io.IOException;
import java.util.List;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What editors can do to a site. Each test starts from an environment with no items. */
class OddContentTest {
  private static LocalDeliveryApi api;
  private static Site site;
  private final Visitor visitor = new Visitor(site);

  @BeforeAll
  static void start() {
    api =
        LocalDeliveryApi.builder()
            .defaultLanguage("en-US")
            .language("es-ES", "en-US")
            .previewApiKey("preview")
            .json(
                """
                {"system": {"codename": "topics", "name": "Topics"}, "terms": [
                  {"codename": "sea", "name": "Sea", "terms": [{"codename": "tides", "name": "Tides", "terms": []}]}]}""")
            .start();
    site =
        Site.on(
            api,
            "delivery.cache.enabled=false",
            "delivery.preview-api-key=preview",
            "magazine.editor-password=" + Site.PASSWORD);
  }

  @BeforeEach
  void reset() {
    api.reset();
  }

  @AfterAll
  static void stop() {
    site.close();
    api.close();
  }

  @Test
  void markupStaysTextAndUnknownTypesAreLeftOut() throws IOException {
    String markup = "<script>alert(1)</script> [[${1+1}]]";
    TestItem quote = TestItem.of("quote", "quote").text("text", markup);
    TestItem poll = TestItem.of("poll", "poll");
    publish(
        TestItem.of("author", "cat").text("name", markup),
        article("odd")
            .text("title", markup)
            .linkedItems("author", "gone", "cat")
            .linkedItems("related", "odd", "cat")
            .richText("body", quote.asComponent() + poll.asComponent(), quote, poll));

    Document page = visitor.page("/go/odd");
    assertThat(page.select("h1, .bylines a, blockquote, .card h2").eachText())
        .containsExactly(markup, markup, markup, markup);
    assertThat(page.select("script")).isEmpty();
    assertThat(visitor.page("/authors/cat").title()).startsWith("Stories by " + markup);
  }

  static List<String> longSlugs() {
    return List.of("ж".repeat(2000), "a" + "𠮷".repeat(2000));
  }

  @ParameterizedTest
  @MethodSource("longSlugs")
  @ValueSource(
      strings = {
        "",
        "tides/2",
        "back\\slash",
        "100%",
        "a;b+c&d",
        "..",
        "node.js",
        "año? {100}",
        "two\nlines",
        "a\u2028b"
      })
  void anArticleHasAPageWhateverItsSlug(String slug) throws IOException {
    publish(article("odd").urlSlug("slug", slug));
    String path = visitor.page("/").expectFirst(".card a").attr("href");
    assertThat(visitor.page(path).select("h1").text()).isEqualTo("odd");
    assertThat(visitor.get(path).contentType()).startsWith("text/html");
  }

  @Test
  void twoStoriesWithOneSlugHaveAPageEach() throws IOException {
    publish(article("one").urlSlug("slug", "same"), article("two").urlSlug("slug", "same"));
    assertThat(visitor.page("/").select(".card a"))
        .hasSize(2)
        .allSatisfy(
            card ->
                assertThat(visitor.page(card.attr("href")).select("h1").text())
                    .isEqualTo(card.text()));

    assertThat(visitor.page("/articles/same").select("h1").text()).isEqualTo("one");
    assertThat(api.requests()).last().asString().contains("order=system.codename");
  }

  @Test
  void theLanguageSwitchAlwaysLeadsToAPage() throws IOException {
    publish(
        article("both"),
        article("both").language("es-ES").text("title", "ambos").urlSlug("slug", ""),
        article("solo").language("es-ES"));

    assertThat(switchLanguage("/go/both").select("h1").text()).isEqualTo("ambos");
    assertThat(switchLanguage("/es/go/solo").location()).isEqualTo(site.url("/"));
  }

  @Test
  void aTranslationKeepsWhatIsUntranslated() throws IOException {
    TestItem cat = TestItem.of("author", "cat").text("name", "Cat");
    TestItem other = article("other");
    TestItem story =
        article("story")
            .linkedItems("author", "cat")
            .linkedItems("related", "other")
            .richText(
                "body",
                "<p>%s %s %s</p>%s"
                    .formatted(
                        other.asLink("a"),
                        cat.asLink("b"),
                        article("gone").asLink("c"),
                        other.asInsertedItem()));
    publish(cat, other, story, story.language("es-ES"));

    Document page = visitor.page("/es/go/story");
    assertThat(page.select(".bylines, .read-also strong, .card h2").eachText())
        .containsExactly("Cat", "other", "other");
    assertThat(page.select(".prose p a").eachAttr("href"))
        .containsExactly("/es/articles/other/other", "/es/authors#cat");
  }

  @Test
  void aDateIsTheDayInTheEditorsTimeZone() throws IOException {
    publish(
        article("late")
            .element(
                "post_date",
                """
                {"type": "date_time", "value": "2026-12-22T01:00:00Z", "display_timezone": "America/New_York"}"""));
    assertThat(visitor.page("/").select("time").text()).isEqualTo("21 Dec 2026");
  }

  @Test
  void aTopicListsItsSubTopics() throws IOException {
    publish(article("ebb").taxonomy("topics", "tides"), article("other"));
    assertThat(visitor.page("/?topic=sea").select(".card h2").eachText()).containsExactly("ebb");
  }

  @Test
  void embeddedItemsShowAtAnyDepthAndCyclesEnd() throws IOException {
    TestItem quote = TestItem.of("quote", "quote").text("text", "Deep");
    TestItem outer = TestItem.of("fact_box", "outer").text("title", "Outer");
    TestItem inner =
        TestItem.of("fact_box", "inner")
            .richText("body", quote.asInsertedItem() + outer.asInsertedItem());
    publish(
        quote,
        inner,
        outer.richText("body", inner.asInsertedItem()),
        article("story").richText("body", outer.asInsertedItem()));

    Document page = visitor.page("/go/story");
    assertThat(page.select(".fact-box")).hasSize(2);
    assertThat(page.select(".fact-box .fact-box blockquote").text()).isEqualTo("Deep");
  }

  @Test
  void nothingEmptyIsShownBlank() throws IOException {
    TestItem box = TestItem.of("fact_box", "box").text("title", "").richText("body", "<p><br></p>");
    TestItem quote = TestItem.of("quote", "quote").text("text", "");
    publish(
        TestItem.of("author", "nobody").text("name", ""),
        article("bare")
            .text("title", " ")
            .linkedItems("author", "nobody")
            .richText("body", box.asComponent() + quote.asComponent(), box, quote));

    Document page = visitor.page("/go/bare");
    assertThat(page.title()).startsWith("Untitled story");
    assertThat(page.select("h1, .bylines").eachText())
        .containsExactly("Untitled story", "Unnamed contributor");
    assertThat(page.select(".fact-box, .quote")).isEmpty();
    assertThat(visitor.page("/es/").select(".card h2").text()).isEqualTo("Historia sin título");
    assertThat(visitor.page("/authors").select("section h2, section li").eachText())
        .containsExactly("Unnamed contributor", "Untitled story");
  }

  @Test
  void anEditorSeesWhatIsADraftAndWhatIsArchived() throws IOException {
    TestItem author = TestItem.of("author", "new").text("name", "New");
    TestItem draft = article("draft").linkedItems("author", "new");
    TestItem quote = TestItem.of("quote", "quote").text("text", "Soon");
    TestItem box = TestItem.of("fact_box", "box").text("title", "Soon");
    List.of(author, draft, quote, box).forEach(api::saveDraft);
    publish(
        article("old"),
        article("story")
            .linkedItems("author", "new")
            .linkedItems("related", "old")
            .richText(
                "body", draft.asInsertedItem() + quote.asInsertedItem() + box.asInsertedItem()));
    api.unpublish("old");
    assertThat(visitor.page("/go/story").select(".status, .bylines a, .prose *")).isEmpty();

    visitor.signIn(Site.PASSWORD);
    Document story = visitor.page("/go/story");
    assertThat(List.of(".bylines", ".read-also", ".quote", ".fact-box"))
        .allSatisfy(part -> assertThat(story.select(part + " .status").text()).isEqualTo("Draft"));
    Document authors = visitor.page("/authors");
    assertThat(authors.select("section > div > .status").text()).isEqualTo("Draft");
    assertThat(authors.select("li").eachText()).containsExactlyInAnyOrder("draft Draft", "story");
    assertThat(visitor.page("/go/old").select(".status").text()).isEqualTo("Archived");
    for (String path : List.of("/go/story", "/es/go/story")) {
      assertThat(visitor.page(path).select(".card .status")).as(path).hasSize(1);
    }
  }

  @Test
  void aDraftThatDoesNotFitIsLeftOutAndTheEditorIsToldWhy() throws IOException {
    publish(
        TestItem.of("author", "cat").text("name", "Cat"),
        article("story").linkedItems("author", "cat").linkedItems("related", "unfit"));
    api.saveDraft(
        article("unfit").name("Unfit").linkedItems("author", "cat").text("post_date", "soon"));

    Document list = visitor.signIn(Site.PASSWORD);
    assertThat(list.select(".card h2").eachText()).containsExactly("story");
    assertThat(list.select(".notice").text()).contains("“Unfit” is left out", "post_date");
    for (String path : List.of("/go/story", "/authors")) {
      assertThat(visitor.page(path).text()).contains("see drafts too", "story");
    }
  }

  private Document switchLanguage(String path) throws IOException {
    return visitor.page(visitor.page(path).expectFirst(".language").attr("href"));
  }

  private static TestItem article(String codename) {
    return TestItem.of("article", codename).text("title", codename).urlSlug("slug", codename);
  }

  private static void publish(TestItem... items) {
    List.of(items).forEach(api::publish);
  }
}
