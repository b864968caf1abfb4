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
    RichTextRenderer renderer =
        RichTextRenderer.builder().link(link -> "/" + link.urlSlug()).build();
    for (int paragraphs : List.of(3, 31, 310, 3100)) {
      String html = new Fiction(Fiction.LATIN).html(paragraphs, "id");
      RichText text =
          new RichText(
              html,
              Map.of(),
              Map.of("id", new RichText.Link("id", "about", "page", "about-us")),
              LinkedItems.empty());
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

  private static String parseAndPrint(String html) {
    Document document = Jsoup.parseBodyFragment(html);
    document.outputSettings().prettyPrint(false);
    return document.body().html();
  }
}
