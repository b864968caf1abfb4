package dev.deliverysdk.benchmarks;

import dev.deliverysdk.content.LinkedItems;
import dev.deliverysdk.content.RichText;
import dev.deliverysdk.richtext.RichTextDocument;
import dev.deliverysdk.richtext.RichTextRenderer;
import java.util.List;
import java.util.Map;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;

/** Rendering rich text beside a bare jsoup parse and print. */
final class Rendering {
  private Rendering() {}

  static void run() throws Exception {
    Table.header(
        "Rich text", "jsoup", "HTML", "Tree", "Plain text", "With embedded items", "HTML, per kB");
    RichTextRenderer renderer = linking().build();
    for (int paragraphs : List.of(3, 31, 310, 3100)) {
      String html = new Fiction(Fiction.LATIN).html(paragraphs, "id");
      RichText text = linked(html);
      List<Turns.Score> scores =
          Turns.take(
              1,
              List.of(
                  () -> parseAndPrint(html),
                  () -> renderer.render(text),
                  () -> RichTextDocument.parse(text),
                  () -> RichTextDocument.parse(text).plainText(),
                  () -> renderer.plainText(text)));
      Table.row(
          Math.round(html.length() / 1000.0) + " kB",
          Table.time(scores.get(0).nanos()),
          scores.get(1).ratio(),
          scores.get(2).ratio(),
          scores.get(3).ratio(),
          scores.get(4).ratio(),
          Table.time(scores.get(1).nanos() * 1000 / html.length()));
    }
  }

  /** Hooks and Portable Text beside plain rendering, on text with headings, links and tables. */
  static void hooks() throws Exception {
    Table.header("Rich text", "HTML", "Heading anchors", "Link and table hooks", "Portable Text");
    RichTextRenderer plain = linking().build();
    RichTextRenderer anchors = linking().headingAnchors().build();
    RichTextRenderer tags =
        linking()
            .tag("a", link -> link.addClass("link").addRel("nofollow"))
            .tag("table", table -> table.wrap("div").addClass("scroll"))
            .build();
    String section =
        new Fiction(Fiction.LATIN).html(3, "id")
            + "\n<table><tbody><tr><td>Fog</td><td>Mist</td></tr></tbody></table>\n";
    for (int sections : List.of(1, 700)) {
      RichText text = linked(section.repeat(sections));
      List<Turns.Score> scores =
          Turns.take(
              1,
              List.of(
                  () -> plain.render(text),
                  () -> anchors.render(text),
                  () -> tags.render(text),
                  () -> RichTextDocument.parse(text).portableText()));
      Table.row(
          Math.round(text.html().length() / 1000.0) + " kB",
          Table.time(scores.get(0).nanos()),
          scores.get(1).ratio(),
          scores.get(2).ratio(),
          scores.get(3).ratio());
    }
  }

  /** How the time grows with markup that the parser has to mend. */
  static void badMarkup() throws Exception {
    Table.header("Repeated markup", "100 kB", "1 MB");
    RichTextRenderer renderer = linking().build();
    String markup = "<table><tr><td>";
    RichText small = RichText.of(markup.repeat(100_000 / markup.length()));
    RichText large = RichText.of(small.html().repeat(10));
    List<Turns.Score> scores =
        Turns.take(1, List.of(() -> renderer.render(small), () -> renderer.render(large)));
    Table.row("`" + markup + "`", Table.time(scores.get(0).nanos()), scores.get(1).ratio());
  }

  private static RichTextRenderer.Builder linking() {
    return RichTextRenderer.builder().link(link -> "/" + link.urlSlug());
  }

  private static RichText linked(String html) {
    return new RichText(
        html,
        Map.of(),
        Map.of("id", new RichText.Link("id", "about", "page", "about-us")),
        LinkedItems.empty());
  }

  private static String parseAndPrint(String html) {
    Document document = Jsoup.parseBodyFragment(html);
    document.outputSettings().prettyPrint(false);
    return document.body().html();
  }
}
