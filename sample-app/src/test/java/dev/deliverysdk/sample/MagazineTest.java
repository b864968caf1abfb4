package dev.deliverysdk.sample;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deliverysdk.testkit.TestItem;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MagazineTest {
  private static Site site;
  private final Visitor visitor = new Visitor(site);

  @BeforeAll
  static void start() {
    site = Site.withEditor();
  }

  @AfterAll
  static void stop() {
    site.close();
  }

  @Test
  void listsEveryArticleOnceNewestFirst() throws IOException {
    List<String> dates = new ArrayList<>();
    for (String path = "/"; !path.isEmpty(); ) {
      Document page = visitor.page(path);
      dates.addAll(page.select(".card time").eachAttr("datetime"));
      path = page.select("[rel=next]").attr("href");
    }
    assertThat(dates)
        .hasSize(16)
        .doesNotHaveDuplicates()
        .isSortedAccordingTo(Comparator.reverseOrder());
  }

  @Test
  void filtersByTopic() throws IOException {
    Document page = visitor.page("/?topic=food");
    assertThat(page.select(".topics [aria-current=true]").text()).isEqualTo("Food");
    assertThat(page.select(".card .kicker").eachText())
        .hasSize(4)
        .allMatch(kicker -> kicker.contains("Food"));
  }

  @Test
  void showsAnArticleWithAllItsParts() throws IOException {
    Document page = visitor.page(Site.LIGHTHOUSE);
    assertThat(page.select("h1").text()).isEqualTo("The lighthouse that keeps its own hours");
    assertThat(page.select(".bylines").text()).isEqualTo("The Lighthouse Cat");
    assertThat(page.select(".quote figcaption").text()).isEqualTo("The third engineer");
    assertThat(page.select(".fact-box li")).hasSize(3);
    assertThat(page.select(".prose a").eachAttr("href"))
        .containsExactly("/articles/eleven-words-for-fog", "/articles/in-praise-of-the-late-ferry");
    assertThat(page.select(".story > .cover").attr("srcset")).contains(" 400w", " 1600w");
    assertThat(page.select(".prose .inline").attr("srcset")).contains(" 400w", " 1600w");
    assertThat(page.select(".related .card")).hasSize(3);
    assertThat(page.select("footer").text()).contains("fiction");
  }

  @Test
  void switchesLanguageAndFallsBackToEnglish() throws IOException {
    Document spanish = visitor.page(visitor.page(Site.LIGHTHOUSE).select(".language").attr("href"));
    assertThat(spanish.location()).endsWith("/es/articles/el-faro-que-lleva-su-propio-horario");
    assertThat(spanish.select("html").attr("lang")).isEqualTo("es-ES");
    assertThat(spanish.select(".story header").text())
        .contains("Mar 18 dic 2026", "La Gata del Faro");
    assertThat(spanish.select(".notice")).isEmpty();

    Document fallback = visitor.page(spanish.select(".prose p a").attr("href"));
    assertThat(fallback.select("h1[lang=en-US]").text()).isEqualTo("Eleven words for fog");
    assertThat(fallback.select(".notice").text()).isEqualTo("Esta historia aún no está traducida.");
  }

  @Test
  void listsContributorsInOrderWithTheirLatest() throws IOException {
    Document page = visitor.page("/authors");
    assertThat(page.select(".contributors section").eachAttr("id"))
        .containsExactly("puffin", "goat", "seal", "cat");
    assertThat(page.select("#cat li").eachText())
        .containsExactly(
            "The lighthouse that keeps its own hours",
            "In praise of the late ferry",
            "Eleven words for fog");
  }

  @Test
  void everyPageInTheSitemapIsWhole() throws IOException {
    List<String> urls = visitor.page("/sitemap.xml").select("loc").eachText();
    assertThat(urls).hasSize(4 + 16 + 8).doesNotHaveDuplicates();
    for (String url : urls) {
      Document page = visitor.page(URI.create(url).getRawPath());
      assertThat(page.select("object, a[href=''], .notice")).as(url).isEmpty();
      assertThat(page.text()).as("missing messages in " + url).doesNotContain("??");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "/nowhere",
        "/articles/nothing",
        "/articles/a,b%20%22c",
        "/articles/%20",
        "/go/nothing",
        "/?topic=nothing",
        "/?page=0",
        "/?page=4",
        "/?page=2147483647",
        "/error"
      })
  void answers404(String path) throws IOException {
    assertThat(visitor.status(path)).isEqualTo(404);
    assertThat(visitor.get(path).body()).contains("This page isn’t on the chart");
  }

  @Test
  void refusesNonsenseInTheVisitorsLanguage() throws IOException {
    assertThat(visitor.status("/articles/" + "x".repeat(3000))).isEqualTo(404);
    assertThat(visitor.status("/?page=two")).isEqualTo(400);
    assertThat(visitor.get("/es/nada").body()).contains("Esta página no figura en la carta");
  }

  @Test
  void survivesWhatAnEditorLeavesOutOrTypesIn() throws IOException {
    String markup = "<script>alert(1)</script> [[${1+1}]]";
    TestItem quote = TestItem.of("quote", "odd_quote").text("text", markup);
    TestItem poll = TestItem.of("poll", "odd_poll");
    TestItem odd =
        TestItem.of("article", "odd")
            .text("title", markup)
            .urlSlug("slug", "año? {100}")
            .taxonomy("topics", "craft")
            .linkedItems("author", "gone")
            .linkedItems("related", "odd", "cat")
            .richText("body", quote.asComponent() + poll.asComponent(), quote, poll);
    site.api().publish(odd).awaitWebhooks();
    try {
      Document page = visitor.page("/go/odd");
      assertThat(page.select("h1, blockquote").eachText()).containsExactly(markup, markup);
      assertThat(page.select("script")).isEmpty();
      assertThat(visitor.page("/?topic=craft").select(".card h2").eachText()).contains(markup);
    } finally {
      site.api().delete("odd").awaitWebhooks();
    }
    assertThat(visitor.status("/go/odd")).isEqualTo(404);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "tides/2",
        "back\\slash",
        "100%",
        "a;b+c&d",
        "..",
        ".",
        "node.js",
        "two\nlines",
        "a\u2028b"
      })
  void anArticleHasAPageWhateverItsSlug(String slug) throws IOException {
    site.api()
        .publish(TestItem.of("article", "odd").text("title", "Odd").urlSlug("slug", slug))
        .awaitWebhooks();
    try {
      assertThat(visitor.page("/go/odd").select("h1").text()).isEqualTo("Odd");
      assertThat(visitor.get("/go/odd").contentType()).startsWith("text/html");
    } finally {
      site.api().delete("odd").awaitWebhooks();
    }
  }

  @Test
  void showsDraftsOnlyToASignedInEditor() throws IOException {
    Visitor editor = new Visitor(site);
    assertThat(editor.signIn("wrong").select("[role=alert]")).hasSize(1);
    assertThat(editor.status(Site.DRAFT)).isEqualTo(404);

    assertThat(editor.signIn(Site.PASSWORD).select(".lead .draft")).hasSize(1);
    for (String path : List.of("/", "/authors", Site.DRAFT)) {
      assertThat(editor.get(path).header("Cache-Control")).isEqualTo("no-store");
      assertThat(editor.page(path).text()).contains("there on Monday");
    }
    assertThat(editor.get("/sitemap.xml").body()).doesNotContain(Site.DRAFT);

    assertThat(visitor.status(Site.DRAFT + "?editor=true&visit.editor=true")).isEqualTo(404);
    assertThat(visitor.page("/").text()).doesNotContain("there on Monday");
    assertThat(visitor.get("/").header("Cache-Control")).isEqualTo("no-cache");

    editor.post("/sign-out", "_csrf", editor.page("/").expectFirst("[name=_csrf]").val());
    assertThat(editor.status(Site.DRAFT)).isEqualTo(404);
  }

  @Test
  void theLabTakesOnlyItsOwnForm() throws IOException {
    assertThat(visitor.post("/lab", "experiment", "GO_DOWN").statusCode()).isEqualTo(403);
  }
}
