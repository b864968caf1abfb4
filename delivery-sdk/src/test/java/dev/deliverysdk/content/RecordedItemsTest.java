package dev.deliverysdk.content;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.query.Query;
import dev.deliverysdk.support.Answer;
import dev.deliverysdk.support.Server;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Compares every value of real responses with what a plain JSON tree has there. */
class RecordedItemsTest {
  private static final ObjectMapper MAPPER =
      new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

  @AutoClose private final Server server = new Server();

  record Article(
      ItemSystem system, String title, List<Term> personas, List<Article> relatedArticles) {}

  @Test
  void everyItemAndListingReadsValueByValue() throws IOException {
    String folder = System.getProperty("recorded.dir", "");
    assumeTrue(!folder.isEmpty(), "Set recorded.dir to a folder of recorded responses");
    DeliveryClient client = server.client();
    int checked = 0;
    try (Stream<Path> files = Files.walk(Path.of(folder))) {
      for (Path file : files.filter(path -> path.toString().endsWith(".json")).toList()) {
        JsonNode root = MAPPER.readTree(file.toFile());
        if (!root.has("modular_content")) {
          continue;
        }
        server.answer(Answer.bytes(200, Files.readAllBytes(file)));
        List<ContentItem> items =
            root.has("item")
                ? List.of(client.fetch(Query.item("any")))
                : client.fetch(Query.items()).items();
        JsonNode expected =
            root.has("item") ? MAPPER.createArrayNode().add(root.get("item")) : root.get("items");
        assertThat(items).as(file.toString()).hasSize(expected.size());
        for (int i = 0; i < items.size(); i++) {
          new Check(root.get("modular_content"), new HashSet<>())
              .item(items.get(i), expected.get(i));
        }
        checked++;
      }
    }
    assertThat(checked).isPositive();
  }

  private record Check(JsonNode linked, Set<String> visited) {
    void item(ContentItem item, JsonNode json) {
      JsonNode system = json.get("system");
      assertThat(item.system())
          .isEqualTo(
              new ItemSystem(
                  text(system, "id"),
                  text(system, "name"),
                  text(system, "codename"),
                  text(system, "language"),
                  text(system, "type"),
                  system.path("collection").asText("default"),
                  Instant.parse(text(system, "last_modified")),
                  optional(system, "workflow"),
                  optional(system, "workflow_step")));
      assertThat(item.elements().keySet())
          .containsExactlyElementsOf(() -> json.path("elements").fieldNames());
      item.elements()
          .forEach(
              (codename, element) -> element(item, codename, json.get("elements").get(codename)));
      if (item.system().type().equals("article")) {
        Article article = item.as(Article.class);
        assertThat(List.of(article.system(), article.title(), article.personas()))
            .containsExactly(item.system(), item.text("title"), item.terms("personas"));
        assertThat(article.relatedArticles().stream().map(Article::system))
            .containsExactlyElementsOf(
                item.linkedItems("related_articles").stream()
                    .map(ContentItem::system)
                    .filter(other -> other.type().equals("article"))
                    .toList());
      }
    }

    void element(ContentItem item, String codename, JsonNode json) {
      Element element = item.elements().get(codename);
      JsonNode value = json.get("value");
      assertThat(List.of(element.type(), element.name()))
          .containsExactly(text(json, "type"), text(json, "name"));
      switch (element.type()) {
        case "number" ->
            assertThat(item.number(codename).map(BigDecimal::stripTrailingZeros))
                .isEqualTo(
                    value.isNull()
                        ? Optional.empty()
                        : Optional.of(value.decimalValue().stripTrailingZeros()));
        case "date_time" ->
            assertThat(element)
                .isEqualTo(
                    new Element.DateTimeElement(
                        element.name(),
                        optional(json, "value").map(Instant::parse),
                        optional(json, "display_timezone")));
        case "multiple_choice" ->
            assertThat(item.options(codename))
                .isEqualTo(
                    each(
                        value,
                        option -> new Option(text(option, "name"), text(option, "codename"))));
        case "taxonomy" ->
            assertThat(element)
                .isEqualTo(
                    new Element.TaxonomyElement(
                        element.name(),
                        text(json, "taxonomy_group"),
                        each(value, term -> new Term(text(term, "name"), text(term, "codename")))));
        case "asset" -> assertThat(item.assets(codename)).isEqualTo(each(value, Check::asset));
        case "modular_content" -> links(item.linkedItems(codename), value);
        case "rich_text" -> richText(item.richText(codename), json);
        default -> assertThat(item.text(codename)).isEqualTo(value.asText());
      }
    }

    void richText(RichText text, JsonNode json) {
      assertThat(text.html()).isEqualTo(text(json, "value"));
      assertThat(text.images())
          .isEqualTo(
              byKey(
                  json.get("images"),
                  (id, image) ->
                      new RichText.Image(
                          id,
                          text(image, "description"),
                          text(image, "url"),
                          size(image, "width"),
                          size(image, "height"))));
      assertThat(text.links())
          .isEqualTo(
              byKey(
                  json.get("links"),
                  (id, link) ->
                      new RichText.Link(
                          id, text(link, "codename"), text(link, "type"), text(link, "url_slug"))));
      links(text.items(), json.get("modular_content"));
    }

    void links(LinkedItems<ContentItem> links, JsonNode codenames) {
      List<String> all = each(codenames, JsonNode::asText);
      assertThat(links.codenames()).isEqualTo(all);
      assertThat(links.missing())
          .isEqualTo(all.stream().filter(codename -> !linked.has(codename)).toList());
      assertThat(links.stream().map(item -> item.system().codename()))
          .containsExactlyElementsOf(all.stream().filter(linked::has).toList());
      for (ContentItem item : links) {
        if (visited.add(item.system().codename())) {
          item(item, linked.get(item.system().codename()));
        }
      }
    }

    static Asset asset(JsonNode json) {
      return new Asset(
          text(json, "name"),
          text(json, "description"),
          text(json, "type"),
          json.get("size").asLong(),
          text(json, "url"),
          size(json, "width"),
          size(json, "height"),
          byKey(
              json.path("renditions"),
              (preset, crop) ->
                  new Asset.Rendition(
                      text(crop, "rendition_id"),
                      text(crop, "preset_id"),
                      crop.get("width").asInt(),
                      crop.get("height").asInt(),
                      text(crop, "query"))));
    }
  }

  private static String text(JsonNode json, String key) {
    return optional(json, key).orElse("");
  }

  private static Optional<String> optional(JsonNode json, String key) {
    return Optional.ofNullable(json.path(key).textValue());
  }

  private static OptionalInt size(JsonNode json, String key) {
    return json.path(key).isInt() ? OptionalInt.of(json.get(key).asInt()) : OptionalInt.empty();
  }

  private static <T> List<T> each(JsonNode array, Function<JsonNode, T> reader) {
    return array.valueStream().map(reader).toList();
  }

  private static <T> Map<String, T> byKey(JsonNode object, BiFunction<String, JsonNode, T> reader) {
    return object
        .propertyStream()
        .collect(
            Collectors.toMap(
                Map.Entry::getKey, field -> reader.apply(field.getKey(), field.getValue())));
  }
}
