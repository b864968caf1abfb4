package dev.deliverysdk.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.deliverysdk.content.Asset;
import dev.deliverysdk.content.ItemSystem;
import dev.deliverysdk.content.LinkedItems;
import dev.deliverysdk.content.RichText;
import dev.deliverysdk.content.Term;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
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
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.zip.GZIPInputStream;
import javax.net.ssl.SSLContext;

/**
 * The baseline: what a good engineer would write instead of using an SDK. It shares one client and
 * one mapper, parses from bytes, maps each linked item once, and has no retries to pay for. It
 * fills the same records as the SDK, so the same sums read both.
 */
final class HandWritten {
  private static final ObjectMapper MAPPER = new ObjectMapper();
  private static final int UNZIP_BUFFER_BYTES = 16 * 1024;

  private final HttpClient http;
  private final HttpRequest request;

  HandWritten(URI baseUrl, SSLContext trust) {
    this.http = HttpClient.newBuilder().sslContext(trust).build();
    this.request =
        HttpRequest.newBuilder(
                URI.create(baseUrl + "/" + Loopback.ENVIRONMENT + "/items?system.type=article"))
            .header("Accept-Encoding", "gzip")
            .timeout(Duration.ofSeconds(30))
            .build();
  }

  List<Models.Article> articles() throws IOException, InterruptedException {
    return read(http.send(request, HttpResponse.BodyHandlers.ofByteArray()));
  }

  CompletableFuture<List<Models.Article>> articlesAsync() {
    return http.sendAsync(request, HttpResponse.BodyHandlers.ofByteArray())
        .thenApply(HandWritten::read);
  }

  private static List<Models.Article> read(HttpResponse<byte[]> response) {
    if (response.statusCode() != 200 || response.version() != HttpClient.Version.HTTP_2) {
      throw new IllegalStateException(response.version() + " " + response.statusCode());
    }
    try (InputStream json =
        new GZIPInputStream(new ByteArrayInputStream(response.body()), UNZIP_BUFFER_BYTES)) {
      JsonNode root = MAPPER.readTree(json);
      Links links = new Links(root.path("modular_content"));
      return each(root.path("items"), item -> article(item, links, true));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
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
