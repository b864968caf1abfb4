package dev.deliverysdk.richtext;

import static net.jqwik.api.Arbitraries.oneOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deliverysdk.content.LinkedItems;
import dev.deliverysdk.content.RichText;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Attribute;
import org.jsoup.nodes.Element;

class RenderingPropertiesTest {
  private static final String SCRIPT_TAGS =
      "script, style, iframe, object, embed, svg, math, form, input, button, base, meta, link, noscript, template, textarea";

  private final RichTextRenderer renderer = RichTextRenderer.builder().build();

  @Property(seed = "20270102", tries = 300)
  void whatNoHookTouchesComesOutAsItWentIn(@ForAll("apiMarkup") String html) {
    assertThat(renderer.render(RichText.of(html))).isEqualTo(html);
  }

  @Property(seed = "20270102", tries = 10)
  void soDoesAValueOfTheLargestSize(@ForAll("apiMarkup") String block) {
    String html = block.repeat(100_000 / block.length() + 1);

    assertThat(renderer.render(RichText.of(html))).isEqualTo(html);
  }

  @Property(seed = "20270102", tries = 200)
  void plainTextHasTheCharactersThatABrowserShows(@ForAll("apiMarkup") String html) {
    assertThat(unspaced(RichTextDocument.parse(RichText.of(html)).plainText()))
        .isEqualTo(unspaced(Jsoup.parseBodyFragment(html).wholeText()));
  }

  @Property(seed = "20270102", tries = 2000)
  void noMarkupRunsAScript(@ForAll("soup") String html) {
    assertHarmless(renderer.render(RichText.of(html)));
    assertThat(RichTextDocument.parse(RichText.of(html)).nodes())
        .noneMatch(node -> node instanceof RichTextNode.WebLink link && isScript(link.url()));
  }

  @Property(seed = "20270102", tries = 500)
  void aSlugStaysInItsAttributeOrBreaksTheLink(@ForAll("hostileUrls") String slug) {
    RichText text =
        new RichText(
            Site.link("id", "words"),
            Map.of(),
            Map.of("id", new RichText.Link("id", "a", "page", slug)),
            LinkedItems.empty());

    String html = RichTextRenderer.builder().link(RichText.Link::urlSlug).build().render(text);

    assertHarmless(html);
    Element body = Jsoup.parseBodyFragment(html).body();
    assertThat(body.text()).isEqualTo("words");
    assertThat(body.children()).hasSize(isScript(slug) || slug.isBlank() ? 0 : 1);
    assertThat(body.children()).allMatch(link -> link.attr("href").equals(slug));
  }

  @Provide
  Arbitrary<String> apiMarkup() {
    Arbitrary<String> paragraph = wrapped(anyOf("p", "h1", "h3", "h6"), line());
    Arbitrary<String> list =
        Arbitraries.recursive(
            () -> Arbitraries.just(""),
            nested ->
                wrapped(
                    anyOf("ul", "ol"),
                    joined(
                        Combinators.combine(line(), nested)
                            .as((a, b) -> "\n  <li>" + a + b + "</li>"),
                        2)),
            1,
            3);
    Arbitrary<String> block = oneOf(paragraph, list, anyOf(Site.figure("pier"), "<p><br></p>"));
    Arbitrary<String> row =
        joined(wrapped(anyOf("td"), oneOf(line(), block)), 3)
            .map(cells -> "\n  <tr>" + cells + "</tr>");
    Arbitrary<String> table =
        joined(row, 2).map(rows -> "<table><tbody>" + rows + "\n</tbody></table>");
    return joined(oneOf(block, table).map(html -> html + "\n"), 4);
  }

  @Provide
  Arbitrary<String> soup() {
    Arbitrary<String> tag =
        anyOf(
            (SCRIPT_TAGS
                    + ", a, a, a, img, img, p, table, td, select, xmp, title, mglyph, foreignObject, plaintext, SCRIPT")
                .split(", "));
    Arbitrary<String> attribute =
        Combinators.combine(
                anyOf(
                    "href",
                    "href",
                    "src",
                    "src",
                    "onload",
                    "ONERROR",
                    "style",
                    "srcdoc",
                    "title",
                    "xlink:href",
                    "data-a\"b",
                    "data-asset-id"),
                anyOf("\"", "'", ""),
                hostileUrls())
            .as((name, quote, value) -> " " + name + "=" + quote + value + quote);
    return joined(
        oneOf(
            Combinators.combine(tag, joined(attribute, 3), anyOf(">", ">", "/>", ""))
                .as((a, b, c) -> "<" + a + b + c),
            tag.map(name -> "</" + name + ">"),
            anyOf(
                "<",
                ">",
                "<!--",
                "-->",
                "<![CDATA[",
                "]]>",
                "&lt;",
                "&",
                "\"",
                "\0",
                "word",
                "img src=x onerror=x()>")),
        8);
  }

  @Provide
  Arbitrary<String> hostileUrls() {
    return Combinators.combine(
            anyOf("", "", " ", "\1", "\n", "/", "&#1;"),
            anyOf(
                "javascript",
                "JaVaScRiPt",
                "java\tscript",
                "java&Tab;script",
                "&#x6a;avascript",
                "vbscript",
                "data",
                "https",
                ""),
            anyOf(":", ":", "&colon;", "&#58", "&amp;colon;", ""),
            anyOf(
                "x()",
                "\" onclick=\"x()",
                "' onclick='x()",
                "><script>",
                "</noscript><img src=x onerror=x()>",
                ""))
        .as((a, b, c, d) -> a + b + c + d);
  }

  private static Arbitrary<String> line() {
    Arbitrary<String> text =
        joined(
            anyOf(
                "word",
                " ",
                "  ",
                "\r\n",
                "&nbsp;",
                "\u00a0",
                "&amp;",
                "&amp;lt;",
                "&lt;",
                "&gt;",
                ">",
                "&quot;",
                "\"",
                "'",
                "&#39;",
                "&#x1F375;",
                "&eacute;",
                "R&D",
                "žluť",
                "🍵",
                "<br>\n",
                "$1\\"),
            4);
    Arbitrary<String> styled =
        Arbitraries.recursive(
            () -> text, inner -> wrapped(anyOf("strong", "em", "sub", "sup", "code"), inner), 0, 3);
    Arbitrary<String> attributes =
        anyOf(
            "href=\"https://example.org/?a=1&amp;b=%20&#38;c&d#e\" title=\"&quot;A&#x27;s&nbsp;\"",
            "href=\"../a b\" data-new-window=\"true\" target=\"_blank\" rel=\"noopener noreferrer\"",
            "data-email-address=\"a@example.org\" href=\"mailto:a@example.org?subject=Hi\"",
            "data-phone-number=\"+15550100\" href=\"tel:+15550100\"",
            "data-asset-id=\"menu\" href=\"" + Site.ASSETS + "/menu.pdf\"",
            "href=\"#top\" data-not-yet-known=\"\"",
            "href=\"spotify:track:1\"",
            "href=\"\"");
    return joined(
        oneOf(
            styled,
            Combinators.combine(attributes, styled)
                .as((a, words) -> "<a " + a + ">" + words + "</a>")),
        3);
  }

  private static Arbitrary<String> anyOf(String... values) {
    return Arbitraries.of(values);
  }

  private static Arbitrary<String> wrapped(Arbitrary<String> tags, Arbitrary<String> content) {
    return Combinators.combine(tags, content)
        .as((tag, inner) -> "<" + tag + ">" + inner + "</" + tag + ">");
  }

  private static Arbitrary<String> joined(Arbitrary<String> parts, int most) {
    return parts.list().ofMinSize(1).ofMaxSize(most).map(list -> String.join("", list));
  }

  private static void assertHarmless(String html) {
    Element page = Jsoup.parseBodyFragment(html);
    assertThat(page.select(SCRIPT_TAGS)).isEmpty();
    for (Element element : page.getAllElements()) {
      for (Attribute attribute : element.attributes()) {
        assertThat(attribute.getKey()).doesNotMatch("on.*|style|srcdoc|.*[:\"].*");
        assertThat(attribute.getKey().matches("href|src") && isScript(attribute.getValue()))
            .as(html)
            .isFalse();
      }
    }
  }

  /** Reads a scheme as the URL standard does. */
  private static boolean isScript(String url) {
    return url.replaceAll("[\t\r\n]", "")
        .matches("(?is)[\\x00-\\x20]*(javascript|vbscript|data):.*");
  }

  private static String unspaced(String text) {
    return text.replaceAll("[\\s\\u00a0]", "");
  }
}
