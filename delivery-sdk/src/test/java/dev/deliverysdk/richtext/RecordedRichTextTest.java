package dev.deliverysdk.richtext;

import static dev.deliverysdk.support.Content.single;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.content.RichText;
import dev.deliverysdk.query.Query;
import dev.deliverysdk.support.Answer;
import dev.deliverysdk.support.Content;
import dev.deliverysdk.support.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** Checks every recorded value against what plain replacement makes of its JSON. */
@EnabledIfSystemProperty(named = "recorded.dir", matches = ".+")
class RecordedRichTextTest {
  private static final Pattern LINK =
      Pattern.compile("(?s)<a data-item-id=\"([^\"]*)\" href=\"\">(.*?)</a>");
  private static final Pattern OBJECT =
      Pattern.compile("<object [^>]*data-codename=\"([^\"]*)\"[^>]*></object>");

  private final RichTextRenderer renderer =
      RichTextRenderer.builder()
          .link(link -> "/" + link.codename() + "/" + link.urlSlug())
          .otherItems((item, nested) -> "[" + item.system().codename() + "]")
          .missingItem(codename -> "[no " + codename + "]")
          .build();

  @Test
  void everyValueRendersAsHtmlTextAndTree() throws IOException {
    int checked = 0;
    try (Stream<Path> files = Files.walk(Path.of(System.getProperty("recorded.dir")));
        Server server = new Server();
        DeliveryClient client = server.client()) {
      for (Path file : files.filter(path -> path.toString().endsWith(".json")).toList()) {
        JsonNode response = new ObjectMapper().readTree(file.toFile());
        JsonNode linked = response.path("modular_content");
        for (JsonNode element : richTextIn(response).toList()) {
          String item = Content.item("page", "page", "\"body\":" + element);
          server.answer(
              Answer.json(
                  linked.isObject()
                      ? "{\"item\":" + item + ",\"modular_content\":" + linked + "}"
                      : single(item)));
          check(file, client.fetch(Query.item("page")).richText("body"), element, linked);
          checked++;
        }
      }
    }
    assertThat(checked).isGreaterThan(100);
  }

  private void check(Path file, RichText text, JsonNode element, JsonNode linked) {
    String html = element.path("value").asText();
    String withLinks =
        LINK.matcher(html)
            .replaceAll(
                match -> {
                  JsonNode link = element.path("links").path(match.group(1));
                  String url =
                      "/" + link.path("codename").asText() + "/" + link.path("url_slug").asText();
                  return Matcher.quoteReplacement(
                      link.isMissingNode()
                          ? match.group(2)
                          : match.group().replace("href=\"\"", "href=\"" + url + "\""));
                });
    String expected =
        OBJECT
            .matcher(withLinks)
            .replaceAll(match -> linked.has(match.group(1)) ? "[$1]" : "[no $1]");
    RichTextDocument document = RichTextDocument.parse(text);

    assertThat(renderer.render(text)).as("%s", file).isEqualTo(expected);
    assertThat(words(document.plainText()))
        .as("%s", file)
        .isEqualTo(words(Jsoup.parse(html).text()));
    assertThat(document.nodes()).as("%s", file).noneMatch(RichTextNode.Other.class::isInstance);
    assertThat(document.nodes().filter(RichTextNode.Image.class::isInstance))
        .hasSameSizeAs(Jsoup.parse(html).select("img"));
  }

  private static Stream<JsonNode> richTextIn(JsonNode node) {
    return node.path("type").asText().equals("rich_text") && node.path("value").isTextual()
        ? Stream.of(node)
        : node.valueStream().flatMap(RecordedRichTextTest::richTextIn);
  }

  private static List<String> words(String text) {
    return List.of(text.strip().split("\\s+"));
  }
}
