package dev.deliverysdk.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;

/** Invents responses in the API's shapes. The same arguments always give the same bytes. */
final class Fiction {
  static final String LATIN =
      "the slow roast brings out a sweet and bright cup with notes of plum cocoa or toasted almond while water grind time matter more";

  private static final int AUTHORS = 10;

  private final Random random = new Random(1);
  private final List<String> words;

  Fiction(String vocabulary) {
    this.words = List.of(vocabulary.split(" "));
  }

  /** Articles of about 3.5 kB, each with an author, and linking to a twentieth as many others. */
  static String articles(int count) {
    return new Fiction(LATIN).articles(count, 3, count / 20, 2);
  }

  String articles(int count, int paragraphs, int linkedArticles, int linksEach) {
    List<ObjectNode> items = new ArrayList<>();
    List<ObjectNode> linked = new ArrayList<>();
    for (int i = 0; i < count + linkedArticles; i++) {
      ObjectNode item = article(i, paragraphs);
      ArrayNode related = element(item, "related_articles", "modular_content").putArray("value");
      for (int link = 0; link < Math.min(linksEach, linkedArticles); link++) {
        related.add("article_" + (count + (i + link * 7) % linkedArticles));
      }
      (i < count ? items : linked).add(item);
    }
    for (int i = 0; i < Math.min(count, AUTHORS); i++) {
      ObjectNode author = item("author", i);
      element(author, "name", "text").put("value", text(2));
      element(author, "bio", "text").put("value", text(25));
      linked.add(author);
    }
    return listing(items, linked);
  }

  static byte[] zip(String text) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream zip = new GZIPOutputStream(bytes)) {
      zip.write(text.getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }

  String html(int paragraphs, String linkId) {
    StringBuilder html = new StringBuilder("<h2>" + text(4) + "</h2>");
    for (int i = 0; i < paragraphs; i++) {
      html.append(
          "\n<p>%s <strong>%s</strong>&nbsp;%s <a data-item-id=\"%s\" href=\"\">%s</a>.</p>"
              .formatted(text(25), text(2), text(20), linkId, text(2)));
    }
    return html.toString();
  }

  private ObjectNode article(int number, int paragraphs) {
    ObjectNode item = item("article", number);
    element(item, "title", "text").put("value", text(6));
    element(item, "summary", "text").put("value", text(30));
    element(item, "url_pattern", "url_slug").put("value", "article-" + number);
    element(item, "post_date", "date_time")
        .put("value", Instant.ofEpochSecond(1_700_000_000L + number * 3600L).toString())
        .putNull("display_timezone");
    element(item, "rating", "number").put("value", BigDecimal.valueOf(random.nextInt(50), 1));
    ObjectNode body = element(item, "body_copy", "rich_text");
    String linkId = id();
    body.putObject("images");
    body.putObject("links")
        .putObject(linkId)
        .put("codename", "about")
        .put("type", "page")
        .put("url_slug", "about-us");
    body.putArray("modular_content");
    body.put("value", html(paragraphs, linkId));
    element(item, "teaser_image", "asset")
        .putArray("value")
        .addObject()
        .put("name", "photo.jpg")
        .put("description", text(5))
        .put("type", "image/jpeg")
        .put("size", 48_211)
        .put("url", "https://assets.example/" + id() + "/" + id() + "/photo.jpg")
        .put("width", 1200)
        .put("height", 800)
        .putObject("renditions");
    ArrayNode terms =
        element(item, "personas", "taxonomy").put("taxonomy_group", "personas").putArray("value");
    Stream.of("barista", "roaster")
        .forEach(term -> terms.addObject().put("name", text(2)).put("codename", term));
    element(item, "author", "modular_content").putArray("value").add("author_" + number % AUTHORS);
    element(item, "meta_description", "text").put("value", text(20));
    return item;
  }

  private ObjectNode item(String type, int number) {
    ObjectNode item = JsonNodeFactory.instance.objectNode();
    ObjectNode system =
        item.putObject("system")
            .put("id", id())
            .put("name", text(4))
            .put("codename", type + "_" + number)
            .put("language", "en-US")
            .put("type", type)
            .put("collection", "default");
    system.putArray("sitemap_locations");
    system
        .put(
            "last_modified",
            "2026-03-02T08:00:55." + (1_000_001 + random.nextInt(4_000_000) * 2) + "Z")
        .put("workflow", "default")
        .put("workflow_step", "published");
    return item;
  }

  private static ObjectNode element(ObjectNode item, String codename, String type) {
    return item.withObjectProperty("elements")
        .putObject(codename)
        .put("type", type)
        .put("name", codename.replace('_', ' '));
  }

  private static String listing(List<ObjectNode> items, List<ObjectNode> linked) {
    ObjectNode root = JsonNodeFactory.instance.objectNode();
    root.putArray("items").addAll(items);
    ObjectNode byCodename = root.putObject("modular_content");
    linked.forEach(item -> byCodename.set(item.at("/system/codename").asText(), item));
    root.putObject("pagination")
        .put("skip", 0)
        .put("limit", 0)
        .put("count", items.size())
        .put("next_page", "");
    return root.toString();
  }

  private String text(int count) {
    return random.ints(count, 0, words.size()).mapToObj(words::get).collect(joining(" "));
  }

  private String id() {
    return new UUID(random.nextLong() | 0x4000, random.nextLong()).toString();
  }
}
