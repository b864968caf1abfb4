package dev.deliverysdk.richtext;

import static dev.deliverysdk.richtext.Site.body;
import static dev.deliverysdk.richtext.Site.box;
import static dev.deliverysdk.richtext.Site.embedding;
import static dev.deliverysdk.richtext.Site.fetch;
import static dev.deliverysdk.richtext.Site.link;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.deliverysdk.content.RichText;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TagHooksTest {
  private final RichTextRenderer.Builder builder = RichTextRenderer.builder();

  @Test
  void anAnchorIsMadeOfAHeadingsWordsInAnyScript() {
    builder.headingAnchors();

    assertThat(render("<h2>Tea &amp; <em>Café</em>?</h2><h3>हिन्दी 茶</h3><h4>\"&gt;</h4><p>No</p>"))
        .isEqualTo(
            """
            <h2 id="tea-café">Tea &amp; <em>Café</em>?</h2><h3 id="हिन्दी-茶">हिन्दी 茶</h3>\
            <h4 id="section">"&gt;</h4><p>No</p>""");
  }

  @Test
  void anchorsAreUniqueThroughEmbeddedItemsAndStartAfreshOnEachPage() {
    RichText text = fetch(embedding("<h2>A 2</h2><h2>A</h2>", "b", "b"), box("b", "<h3>a</h3>"));
    RichTextRenderer renderer =
        builder
            .headingAnchors()
            .otherItems((item, nested) -> nested.render(item.richText("body")))
            .build();

    assertThat(renderer.render(text))
        .isEqualTo(
            "<h2 id=\"a-2\">A 2</h2><h2 id=\"a\">A</h2><h3 id=\"a-3\">a</h3><h3 id=\"a-4\">a</h3>")
        .isEqualTo(renderer.render(text));
  }

  @Test
  void hooksForALinkAddUpSeeItsFinalUrlAndKeepItsOwnAttributes() {
    String html =
        link("about", "us") + "<a href=\"https://x.test/?a&amp;b\" rel=\"noopener\">x</a>";
    builder
        .link(link -> "/" + link.urlSlug())
        .tag("a", a -> a.addClass(a.attribute("href").equals("/about-us") ? "in" : "out"))
        .tag("A", a -> a.addRel("nofollow").addRel("noopener"));

    assertThat(builder.build().render(fetch(body("us", html))))
        .isEqualTo(
            """
            <a data-item-id="about" href="/about-us" class="in" rel="nofollow noopener">us</a>\
            <a href="https://x.test/?a&amp;b" rel="noopener nofollow" class="out">x</a>""");
  }

  @Test
  void wrappersCloseInOrderAlsoRoundATagWithNoEnd() {
    builder
        .tag("table", table -> table.wrap("div").addClass("scroll"))
        .tag("table", table -> table.wrap("figure"))
        .tag("img", img -> img.setAttribute("loading", "lazy").wrap("span"));

    assertThat(render("<table><tbody><tr><td><img src=\"a\">b</td></tr></tbody></table>c"))
        .isEqualTo(
            """
            <figure><div class="scroll"><table><tbody><tr><td><span><img src="a" loading="lazy"></span>b\
            </td></tr></tbody></table></div></figure>c""");
  }

  @Test
  void anEditorsWordsStayTextInAnAttribute() {
    builder.tag("p", p -> p.setAttribute("title", p.text()));

    assertThat(render("<p>\" onclick='x()' &lt;b&gt; &amp;amp;</p>"))
        .startsWith("<p title=\"&quot; onclick=&#39;x()&#39; &lt;b&gt; &amp;amp;\">");
  }

  @ParameterizedTest
  @ValueSource(strings = {"onclick", "style", "HREF", "srcset", "data-a onclick", ""})
  void refusesAnAttributeThatIsNotHarmless(String name) {
    builder.tag("a", a -> a.setAttribute(name, "x"));

    assertThatIllegalArgumentException()
        .isThrownBy(() -> render("<a href=\"/\">a</a>"))
        .withMessageContaining("not known to be harmless");
  }

  @ParameterizedTest
  @ValueSource(strings = {"script", "div onclick=x", "br"})
  void refusesAWrapperThatIsNotAHarmlessContainer(String name) {
    builder.tag("p", p -> p.wrap(name));

    assertThatIllegalArgumentException()
        .isThrownBy(() -> render("<p>a</p>"))
        .withMessageContaining(name);
  }

  @Test
  void refusesAHookThatCouldNeverRun() {
    assertThatIllegalArgumentException().isThrownBy(() -> builder.tag("a.external", a -> {}));
  }

  private String render(String html) {
    return builder.build().render(RichText.of(html));
  }
}
