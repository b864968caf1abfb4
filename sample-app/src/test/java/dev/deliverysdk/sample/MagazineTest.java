package dev.deliverysdk.sample;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jsoup.Connection;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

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
        .containsExactly(
            "/articles/fog/eleven-words-for-fog", "/articles/ferry/in-praise-of-the-late-ferry");
    assertThat(page.select(".story > .cover").attr("srcset")).contains(" 400w", " 1600w");
    assertThat(page.select(".prose .inline").attr("srcset")).contains(" 400w", " 1600w");
    assertThat(page.select(".related .card")).hasSize(3);
    assertThat(page.select("footer").text()).contains("fiction");
  }

  @Test
  void switchesLanguageAndFallsBackToEnglish() throws IOException {
    Document spanish = visitor.page(visitor.page(Site.LIGHTHOUSE).select(".language").attr("href"));
    assertThat(spanish.location())
        .endsWith("/es/articles/lighthouse/el-faro-que-lleva-su-propio-horario");
    assertThat(spanish.select("html").attr("lang")).isEqualTo("es-ES");
    assertThat(spanish.select(".story header").text())
        .contains("Mar 18 dic 2026", "La Gata del Faro");
    assertThat(spanish.select(".notice")).isEmpty();

    Document fallback = visitor.page(spanish.select(".prose p a").attr("href"));
    assertThat(fallback.select("h1 [lang=en-US]").text()).isEqualTo("Eleven words for fog");
    assertThat(fallback.select(".notice").text()).isEqualTo("Esta historia aún no está traducida.");
  }

  @Test
  void theSignInFormSwitchesLanguageToo() throws IOException {
    assertThat(visitor.page("/sign-in").select(".language").attr("href")).isEqualTo("/es/sign-in");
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
    assertThat(page.select("#cat .pill").text()).startsWith("All 4 stories");
    assertThat(visitor.page(page.select("#cat .pill").attr("href")).select(".card")).hasSize(4);
  }

  @ParameterizedTest
  @CsvSource({
    "/, Stories",
    "/?page=2, Stories · Page 2 of 3",
    "/?topic=food, Food",
    "/es/?topic=food, Cocina",
    "/authors/cat, Stories by The Lighthouse Cat"
  })
  void eachListHasItsOwnTitle(String path, String title) throws IOException {
    assertThat(visitor.page(path).title()).isEqualTo(title + " · Slack Water");
  }

  @Test
  void aSlugAloneIsAShortAddress() throws IOException {
    assertThat(
            visitor.page("/articles/eleven-words-for-fog").select("[rel=canonical]").attr("href"))
        .isEqualTo("/articles/fog/eleven-words-for-fog");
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
        "/articles/nothing/at-all",
        "/articles/cat/an-author",
        "/authors/fog",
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
  void showsDraftsOnlyToASignedInEditor() throws IOException {
    Visitor editor = new Visitor(site);
    assertThat(editor.signIn("wrong").select("[role=alert]")).hasSize(1);
    assertThat(editor.status(Site.DRAFT)).isEqualTo(404);

    assertThat(editor.signIn(Site.PASSWORD).select(".lead .status")).hasSize(1);
    for (String path : List.of("/", "/authors", Site.DRAFT)) {
      assertThat(editor.get(path).header("Cache-Control")).contains("no-store");
      assertThat(editor.page(path).text()).contains("there on Monday");
    }
    assertThat(editor.get("/sitemap.xml").body()).doesNotContain(Site.DRAFT);

    assertThat(visitor.status(Site.DRAFT + "?editor=true&visit.editor=true")).isEqualTo(404);
    assertThat(visitor.page("/").text()).doesNotContain("there on Monday");
    assertThat(visitor.get("/").header("Cache-Control")).contains("s-maxage=60");
    for (String own : List.of("/sign-in", "/lab", "/lab/down")) {
      assertThat(visitor.get(own).header("Cache-Control")).contains("no-store");
    }

    editor.post("/sign-out", "_csrf", editor.page("/").expectFirst("[name=_csrf]").val());
    assertThat(editor.status(Site.DRAFT)).isEqualTo(404);
  }

  @Test
  void showsEditLinksOnlyToASignedInEditor() throws IOException {
    assertThat(visitor.get(Site.LIGHTHOUSE).body()).doesNotContain("kontent");

    visitor.signIn(Site.PASSWORD);
    Document page = visitor.page(Site.LIGHTHOUSE);
    assertThat(page.select(".edit").attr("href"))
        .contains(site.api().environmentId())
        .endsWith("/en-US/item/" + page.select(".story").attr("data-kontent-item-id"));
    assertThat(page.select(".prose [data-kontent-component-id]")).hasSize(2);
  }

  @Test
  void givesItsModelsAsJsonThoughTheyLinkToEachOther() throws IOException {
    JsonNode story = json("/api/articles/lighthouse", 200);
    assertThat(story.at("/title").asString()).startsWith("The lighthouse");
    assertThat(story.at("/author/0/name").asString()).isEqualTo("The Lighthouse Cat");
    assertThat(story.at("/related/0/related/0/_ref").asString()).isEqualTo("buoy");
    assertThat(story.at("/body/0/_type").asString()).isEqualTo("block");

    assertThat(json("/es/api/articles/lighthouse", 200).at("/related/0/title").asString())
        .isEqualTo("Eleven words for fog");
    assertThat(json("/es/api/articles/fog", 200).at("/author/0/name").asString())
        .isEqualTo("La Gata del Faro");

    JsonNode page = json("/es/api/articles", 200);
    assertThat(page.at("/totalCount").asInt()).isEqualTo(16);
    assertThat(page.at("/items/0/title").asString()).startsWith("El faro");
  }

  @Test
  void theJsonApiHasNoDraftsAndNoHtmlErrors() throws IOException {
    visitor.signIn(Site.PASSWORD);
    for (String path : List.of("/island", "/cat", "?page=0")) {
      assertThat(json("/api/articles" + path, 404).at("/status").asInt()).isEqualTo(404);
    }
    assertThat(json("/api/articles?page=two", 400).at("/status").asInt()).isEqualTo(400);
  }

  private JsonNode json(String path, int status) throws IOException {
    Connection.Response response = visitor.get(path);
    assertThat(response.statusCode()).as(path).isEqualTo(status);
    return new JsonMapper().readTree(response.bodyAsBytes());
  }

  @Test
  void aFormOutlastsTheSessionAndADoubleClick() throws IOException {
    String token = visitor.page("/sign-in").expectFirst("[name=_csrf]").val();
    String[] form = {"username", "editor", "password", Site.PASSWORD, "_csrf", token};
    assertThat(visitor.post("/sign-in", form).body()).contains("editor-banner");
    assertThat(visitor.post("/sign-in", form).body()).contains("editor-banner");

    visitor.outstaySession();
    assertThat(visitor.status(Site.DRAFT)).isEqualTo(404);
    assertThat(visitor.post("/lab", "experiment", "COME_BACK", "_csrf", token).statusCode())
        .isEqualTo(200);
    assertThat(visitor.post("/sign-out", "_csrf", token).statusCode()).isEqualTo(200);
    assertThat(visitor.post("/sign-out", "_csrf", token).statusCode()).isEqualTo(200);
    assertThat(visitor.post("/sign-in", form).body()).contains("editor-banner");
  }
}
