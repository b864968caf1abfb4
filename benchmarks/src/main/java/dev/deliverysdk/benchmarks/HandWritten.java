package dev.deliverysdk.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.deliverysdk.content.Asset;
import dev.deliverysdk.content.ItemSystem;
import dev.deliverysdk.content.LinkedItems;
import dev.deliverysdk.content.RichText;
import dev.deliverysdk.content.Term;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;

/**
 * The baseline: what a good engineer would write instead of using an SDK. It shares one client and
 * one mapper, parses from bytes, maps each linked item once, and has no retries to pay for. It
 * fills the same records as the SDK, so the same sums read both.
 */
final class HandWritten {
  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final ObjectMapper mapper = new ObjectMapper();
  private final String baseUrl;

  HandWritten(URI baseUrl) {
    this.baseUrl = baseUrl + "/" + Loopback.ENVIRONMENT;
  }

  List<Models.Article> articles() throws IOException, InterruptedException {
    JsonNode root = get();
    Links links = new Links(root.path("modular_content"));
    return each(root.path("items"), item -> article(item, links, true));
  }

  List<Models.Sheet> sheets() throws IOException, InterruptedException {
    return each(
        get().path("items"),
        item -> {
          JsonNode e = item.path("elements");
          return new Models.Sheet(
              system(item),
              text(e, "t1"),
              text(e, "t2"),
              text(e, "t3"),
              text(e, "t4"),
              text(e, "t5"),
              text(e, "t6"),
              text(e, "t7"),
              text(e, "t8"),
              number(e, "n1"),
              number(e, "n2"),
              number(e, "n3"),
              number(e, "n4"),
              number(e, "n5"),
              number(e, "n6"),
              number(e, "n7"),
              number(e, "n8"));
        });
  }

  /**
   * With no model there is nothing to map: this sums what the SDK's side does, straight off the
   * tree.
   */
  long untypedSum() throws IOException, InterruptedException {
    JsonNode root = get();
    long sum = 0;
    for (JsonNode item : root.path("items")) {
      sum += Models.sum(system(item));
      for (JsonNode element : item.path("elements")) {
        JsonNode value = element.path("value");
        switch (element.path("type").asText()) {
          case "text", "rich_text" -> sum += value.asText().length();
          case "modular_content" -> {
            for (JsonNode codename : value) {
              sum +=
                  root.path("modular_content")
                      .path(codename.asText())
                      .path("system")
                      .path("name")
                      .asText()
                      .length();
            }
          }
          default -> sum++;
        }
      }
    }
    return sum;
  }

  private JsonNode get() throws IOException, InterruptedException {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(baseUrl + "/items?system.type=article"))
            .timeout(Duration.ofSeconds(30))
            .build();
    HttpResponse<byte[]> response = http.send(request, HttpResponse.BodyHandlers.ofByteArray());
    if (response.statusCode() != 200) {
      throw new IOException("HTTP " + response.statusCode());
    }
    return response.headers().firstValue("Content-Encoding").isPresent()
        ? mapper.readTree(Zipped.unzip(response.body()))
        : mapper.readTree(response.body());
  }

  private record Links(
      JsonNode nodes, Map<String, Models.Author> authors, Map<String, Models.Article> articles) {
    Links(JsonNode nodes) {
      this(nodes, new HashMap<>(), new HashMap<>());
    }

    <T> List<T> resolve(JsonNode codenames, Map<String, T> mapped, Function<JsonNode, T> mapper) {
      List<T> items = new ArrayList<>(codenames.size());
      for (JsonNode codename : codenames) {
        JsonNode item = nodes.get(codename.asText());
        if (item != null) {
          items.add(mapped.computeIfAbsent(codename.asText(), unused -> mapper.apply(item)));
        }
      }
      return items;
    }
  }

  private static Models.Article article(JsonNode item, Links links, boolean withRelated) {
    JsonNode e = item.path("elements");
    return new Models.Article(
        system(item),
        text(e, "title"),
        text(e, "summary"),
        text(e, "url_pattern"),
        Instant.parse(text(e, "post_date")),
        number(e, "rating"),
        richText(e.path("body_copy")),
        each(value(e, "teaser_image"), HandWritten::asset),
        each(
            value(e, "personas"),
            term -> new Term(term.path("name").asText(), term.path("codename").asText())),
        links.resolve(value(e, "author"), links.authors(), HandWritten::author),
        withRelated
            ? links.resolve(
                value(e, "related_articles"),
                links.articles(),
                related -> article(related, links, false))
            : List.of());
  }

  private static Models.Author author(JsonNode item) {
    return new Models.Author(
        system(item), text(item.path("elements"), "name"), text(item.path("elements"), "bio"));
  }

  private static ItemSystem system(JsonNode item) {
    JsonNode s = item.path("system");
    return new ItemSystem(
        s.path("id").asText(),
        s.path("name").asText(),
        s.path("codename").asText(),
        s.path("language").asText(),
        s.path("type").asText(),
        s.path("collection").asText(),
        Instant.parse(s.path("last_modified").asText()),
        Optional.ofNullable(s.path("workflow").textValue()),
        Optional.ofNullable(s.path("workflow_step").textValue()));
  }

  private static RichText richText(JsonNode element) {
    Map<String, RichText.Link> links = new HashMap<>();
    for (Map.Entry<String, JsonNode> entry : element.path("links").properties()) {
      JsonNode link = entry.getValue();
      links.put(
          entry.getKey(),
          new RichText.Link(
              entry.getKey(),
              link.path("codename").asText(),
              link.path("type").asText(),
              link.path("url_slug").asText()));
    }
    return new RichText(element.path("value").asText(), Map.of(), links, LinkedItems.empty());
  }

  private static Asset asset(JsonNode a) {
    return new Asset(
        a.path("name").asText(),
        a.path("description").asText(""),
        a.path("type").asText(),
        a.path("size").asLong(),
        a.path("url").asText(),
        OptionalInt.of(a.path("width").asInt()),
        OptionalInt.of(a.path("height").asInt()),
        Map.of());
  }

  private static JsonNode value(JsonNode elements, String codename) {
    return elements.path(codename).path("value");
  }

  private static String text(JsonNode elements, String codename) {
    return value(elements, codename).asText();
  }

  private static BigDecimal number(JsonNode elements, String codename) {
    return value(elements, codename).decimalValue();
  }

  private static <T> List<T> each(JsonNode array, Function<JsonNode, T> mapper) {
    List<T> values = new ArrayList<>(array.size());
    array.forEach(node -> values.add(mapper.apply(node)));
    return values;
  }
}
