package dev.deliverysdk.richtext;

import static dev.deliverysdk.richtext.Site.ASSETS;
import static dev.deliverysdk.richtext.Site.body;
import static dev.deliverysdk.richtext.Site.box;
import static dev.deliverysdk.richtext.Site.embedding;
import static dev.deliverysdk.richtext.Site.fetch;
import static dev.deliverysdk.richtext.Site.figure;
import static dev.deliverysdk.richtext.Site.link;
import static dev.deliverysdk.richtext.Site.object;
import static dev.deliverysdk.support.Content.element;
import static dev.deliverysdk.support.Content.item;
import static dev.deliverysdk.support.Content.note;
import static dev.deliverysdk.support.Content.richText;
import static dev.deliverysdk.support.Content.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deliverysdk.content.ContentItem;
import dev.deliverysdk.content.RichText;
import dev.deliverysdk.image.ImageUrl;
import dev.deliverysdk.support.Logs;
import dev.deliverysdk.support.Note;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.NullAndEmptySource;
import org.junit.jupiter.params.provider.ValueSource;

class HooksTest {
  private final RichTextRenderer.Builder builder = RichTextRenderer.builder();

  sealed interface Media {
    String title();
  }

  record Clip(String title) implements Media {}

  record Song(String title) implements Media {}

  record Stock(int count) {}

  @Test
  void resolvesAnObjectWithReorderedAndUnknownAttributes() {
    String html =
        "<OBJECT data-new='a>b' data-codename=first&#95;note hidden data-type=\"item\"></OBJECT>";
    RichText text = fetch(richText("body", html, "first_note"), note("first_note"));

    builder.item("note", (item, renderer) -> "[" + item.text("title") + "]");

    assertThat(render(text)).isEqualTo("[first_note]");
  }

  @Test
  void anUnclosedObjectKeepsWhatFollowsIt() {
    RichText text =
        fetch(richText("body", "<object data-codename=\"a\"/><p>After</p>", "a"), note("a"));

    builder.item("note", (item, renderer) -> "[a]");

    assertThat(render(text)).isEqualTo("[a]<p>After</p>");
  }

  @Test
  void choosesAHookByModelByTypeOrAsTheFallback() {
    RichText text =
        fetch(
            embedding("", "n", "c", "s", "b"),
            note("n"),
            item("clip", "c", text("title", "C")),
            item("song", "s", text("title", "S")),
            box("b", ""));

    builder
        .otherItems((item, renderer) -> " other " + item.system().type())
        .item(Note.class, (note, renderer) -> "note " + note.title())
        .item(Media.class, (media, renderer) -> " media " + media.title())
        .item("song", (item, renderer) -> " song " + item.text("title"));

    assertThat(render(text)).isEqualTo("note n media C song S other box");
  }

  @Test
  void refusesAModelThatNamesNoType() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> builder.item(ContentItem.class, (item, renderer) -> ""))
        .withMessageContaining("otherItems()");
  }

  @Test
  void aComponentResolvesLinksAndImagesFromItsOwnData() {
    String cell =
        "<table><tbody><tr><td>"
            + link("about", "us")
            + figure("pier")
            + "</td></tr></tbody></table>";
    RichText text =
        fetch(
            body("outer", object("inner") + cell, "inner"),
            item("box", "inner", body("inner", cell)));

    builder
        .link(link -> "/" + link.urlSlug())
        .image(image -> Html.escape(image.description()))
        .item("box", (item, renderer) -> renderer.render(item.richText("body")));

    String expected =
        """
        <table><tbody><tr><td><a data-item-id="about" href="/about-%1$s">us</a>\
        <figure data-asset-id="pier" data-image-id="pier">%1$s &lt;pier&gt;</figure></td></tr></tbody></table>""";
    assertThat(render(text)).isEqualTo(expected.formatted("inner") + expected.formatted("outer"));
  }

  @Test
  void aLinkHookForTheTypeComesFirstAndItsUrlIsEscaped() {
    builder.link("page", link -> "/?a=1&copy=\"><b>").link(link -> "/other");

    assertThat(render(fetch(body("us", link("about", "x")))))
        .isEqualTo("<a data-item-id=\"about\" href=\"/?a=1&amp;copy=&quot;&gt;&lt;b&gt;\">x</a>");
  }

  @ParameterizedTest
  @NullAndEmptySource
  @ValueSource(strings = {" ", "javascript:alert(1)", " Java\nScript:alert(1)", "data:text/html,x"})
  void aUselessUrlFromAHookBreaksTheLink(String url) {
    builder.link(link -> url).brokenLink(id -> url).imageUrl(image -> url);

    assertThat(render(fetch(body("us", link("about", "words") + "<img src=\"a.png\">"))))
        .isEqualTo("words");
  }

  @Test
  void aBrokenLinkKeepsItsWordsOrGetsTheHooksUrl() {
    RichText text = fetch(body("us", "<p>See " + link("gone", "<em>this</em> page") + ".</p>"));

    assertThat(render(text)).isEqualTo("<p>See <em>this</em> page.</p>");
    builder.brokenLink(id -> "/404?id=" + id);
    assertThat(render(text)).contains("href=\"/404?id=gone\"><em>this</em> page</a>");
  }

  @Test
  void aLinkToATypeWithNoHookIsABrokenLink() {
    RichText text = fetch(body("us", link("about", "words")));

    builder.link("article", link -> "/articles");
    assertThat(render(text)).isEqualTo("words");
    builder.brokenLink(id -> "/404");
    assertThat(render(text)).isEqualTo("<a data-item-id=\"about\" href=\"/404\">words</a>");
  }

  @Test
  void anImageHookSeesTheNewUrlAndTheListedSize() {
    RichText text = fetch(body("us", figure("pier") + figure("unlisted")));

    builder.imageUrl(image -> ImageUrl.of(image).width(600).autoFormat().url());
    assertThat(render(text)).isEqualTo(text.html().replace(".jpg", ".jpg?w=600&amp;auto=format"));

    builder.image(image -> "[" + image.url() + " " + image.width().orElse(0) + "]");
    assertThat(render(text))
        .contains("[" + ASSETS + "/pier.jpg?w=600&auto=format 1200]")
        .contains("[" + ASSETS + "/unlisted.jpg?w=600&auto=format 0]");
  }

  @Test
  void whatHasNoHookIsReportedOnce() {
    String html = link("about", "us") + object("a") + object("b") + object("gone");
    RichText text = fetch(body("us", html, "a", "b", "gone"), note("a"), note("b"));
    RichTextRenderer renderer = builder.build();

    try (Logs logs = new Logs("dev.deliverysdk.richtext")) {
      assertThat(renderer.render(text)).isEqualTo("us").isEqualTo(renderer.render(text));
      assertThat(logs.lines())
          .satisfiesExactly(
              line -> assertThat(line).contains("\"page\"", "link()"),
              line -> assertThat(line).contains("\"a\"", "\"note\"", "no hook"),
              line -> assertThat(line).contains("\"gone\"", "depth()"));
    }
  }

  @Test
  void anItemThatDoesNotFitIsLeftOutAndReportedOnce() {
    RichText text =
        fetch(
            embedding("", "empty", "three", "half", "other"),
            item("stock", "empty", element("count", "number", "null")),
            item("stock", "three", element("count", "number", "3")),
            item("stock", "half", element("count", "number", "0.5")),
            item("note", "other", element("title", "number", "1")));

    builder
        .item(Stock.class, (stock, renderer) -> "[" + stock.count() + "]")
        .item("note", (item, renderer) -> item.text("title"));

    try (Logs logs = new Logs("dev.deliverysdk.richtext")) {
      assertThat(render(text)).isEqualTo("[3]");
      assertThat(logs.lines())
          .satisfiesExactly(
              line -> assertThat(line).contains("\"empty\"", "Stock.count", "is empty"),
              line -> assertThat(line).contains("\"other\"", "is number"));
    }
  }

  @Test
  void aHooksOwnFaultReachesTheCaller() {
    RichText text = fetch(embedding("", "a"), note("a"));

    builder.item("note", (item, renderer) -> "#" + Integer.parseInt(item.text("title")));

    assertThatThrownBy(() -> render(text)).isInstanceOf(NumberFormatException.class);
  }

  @Test
  void aMissingItemGoesToItsHook() {
    builder.missingItem(codename -> "[" + codename + "]");

    assertThat(render(fetch(embedding("<p>Hi</p>", "gone")))).isEqualTo("<p>Hi</p>[gone]");
  }

  @Test
  void aHookThatReturnsNullAddsNothing() {
    builder.otherItems((item, renderer) -> null).missingItem(codename -> null).image(image -> null);

    assertThat(render(fetch(embedding("<img src=\"a\">", "a", "gone"), note("a")))).isEmpty();
  }

  @Test
  void plainTextIncludesTheWordsOfHooks() {
    RichText text = fetch(embedding("<p>Tom &amp; Jerry</p>", "a"), box("a", "<p>1 &lt; 2</p>"));

    builder.item(
        "box",
        (item, renderer) ->
            "<div><script>x()</script>" + renderer.render(item.richText("body")) + "</div>");

    assertThat(builder.build().plainText(text)).isEqualTo("Tom & Jerry\n1 < 2");
    assertThat(RichTextDocument.parse(text).plainText()).isEqualTo("Tom & Jerry");
  }

  @Test
  void plainTextIncludesTheWordsOfItemsWithNoHookAndWarnsOfNothing() {
    RichText text =
        fetch(
            body("us", link("about", "Outer") + object("a") + "after", "a"),
            item("box", "a", text("title", "1 < 2") + "," + embedding("Inner", "b")),
            box("b", "<p>Deepest</p>"));

    try (Logs logs = new Logs("dev.deliverysdk.richtext")) {
      assertThat(builder.build().plainText(text)).isEqualTo("Outer\n1 < 2\nInner\nDeepest\nafter");
      assertThat(logs.lines()).isEmpty();
    }
  }

  @Test
  void itemsBeyondTheDepthAreFetchedOncePerTextAtAnyLevel() {
    RichText text = fetch(embedding("", "facts", "facts"), box("facts", "Facts", "quote", "gone"));
    List<List<String>> asked = new ArrayList<>();
    ContentItem quote = fetch(embedding("", "quote"), box("quote", "Quote")).items().get(0);

    builder
        .item("box", (item, renderer) -> "(" + renderer.render(item.richText("body")) + ")")
        .missingItem(codename -> "[" + codename + "]")
        .fetchMissingItems(
            codenames -> {
              asked.add(codenames);
              return List.of(quote);
            });

    assertThat(render(text)).isEqualTo("(Facts(Quote)[gone])".repeat(2));
    assertThat(asked).containsExactly(List.of("quote", "gone"));
  }

  @Test
  void eachMissingItemIsReported() {
    try (Logs logs = new Logs("dev.deliverysdk.richtext")) {
      render(fetch(embedding("", "gone", "too_deep", "gone")));

      assertThat(logs.lines()).hasSize(2).last().asString().contains("\"too_deep\"");
    }
  }

  @Test
  void escapesForHooks() {
    assertThat(Html.escape("<a b='c' d=\"&amp;\">"))
        .isEqualTo("&lt;a b=&#39;c&#39; d=&quot;&amp;amp;&quot;&gt;");
    assertThat(Html.url("/a?b&c")).isEqualTo("/a?b&amp;c");
    assertThat(Html.url("\tJAVASCRIPT:alert(1)")).isEqualTo("about:invalid");
  }

  private String render(RichText text) {
    return builder.build().render(text);
  }
}
