package dev.deliverysdk.internal.mapping;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.deliverysdk.content.Asset;
import dev.deliverysdk.content.Element;
import dev.deliverysdk.content.Element.AssetElement;
import dev.deliverysdk.content.Element.CustomElement;
import dev.deliverysdk.content.Element.DateTimeElement;
import dev.deliverysdk.content.Element.LinkedItemsElement;
import dev.deliverysdk.content.Element.MultipleChoiceElement;
import dev.deliverysdk.content.Element.NumberElement;
import dev.deliverysdk.content.Element.RichTextElement;
import dev.deliverysdk.content.Element.TaxonomyElement;
import dev.deliverysdk.content.Element.TextElement;
import dev.deliverysdk.content.Element.UnknownElement;
import dev.deliverysdk.content.Element.UrlSlugElement;
import dev.deliverysdk.content.Option;
import dev.deliverysdk.content.RichText;
import dev.deliverysdk.content.Term;
import dev.deliverysdk.internal.wire.Json;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads one element. The API sends its type before its value, but does not promise to. */
final class ElementReader {
  private final ResponseItems responseItems;
  private final Mapping mapping;

  ElementReader(ResponseItems responseItems) {
    this.responseItems = responseItems;
    this.mapping = responseItems.mapping();
  }

  /**
   * Reads the element whose object starts here, with an empty display name unless {@code named}.
   */
  Element read(JsonParser json, boolean named) throws IOException {
    String name = "";
    String type = "";
    String key = Json.firstKey(json);
    for (; "type".equals(key) || "name".equals(key); key = Json.nextKey(json)) {
      if ("type".equals(key)) {
        type = Json.string(json);
      } else if (named) {
        name = Json.string(json);
      }
    }
    Element element = readKnown(type, name, key, json);
    return element != null ? element : readUnusual(type, name, key, json);
  }

  /** Reads on from {@code key}, or reads nothing and returns null if the type is not known. */
  private @Nullable Element readKnown(
      String type, String name, @Nullable String key, JsonParser json) throws IOException {
    Rest rest = new Rest(name, key, json);
    return switch (type) {
      case "text" -> {
        String value = rest.value("", Json::string);
        yield new TextElement(rest.name, value);
      }
      case "url_slug" -> {
        String value = rest.value("", Json::string);
        yield new UrlSlugElement(rest.name, value);
      }
      case "custom" -> {
        String value = rest.value("", Json::string);
        yield new CustomElement(rest.name, value);
      }
      case "rich_text" -> {
        String html = rest.value("", Json::string);
        yield new RichTextElement(
            rest.name,
            new RichText(
                html,
                rest.images,
                rest.links,
                responseItems.links(rest.embedded),
                mapping.assetDomain()));
      }
      case "number" -> {
        Optional<BigDecimal> value = rest.value(Optional.empty(), Json::optionalDecimal);
        yield new NumberElement(rest.name, value);
      }
      case "date_time" -> {
        Optional<Instant> value = rest.value(Optional.empty(), Json::optionalInstant);
        yield new DateTimeElement(rest.name, value, rest.timezone);
      }
      case "multiple_choice" -> {
        List<Option> value = rest.value(List.of(), ValueReaders::options);
        yield new MultipleChoiceElement(rest.name, value);
      }
      case "taxonomy" -> {
        List<Term> value = rest.value(List.of(), ValueReaders::terms);
        yield new TaxonomyElement(rest.name, rest.group, value);
      }
      case "asset" -> {
        List<Asset> value = rest.value(List.of(), assets -> ValueReaders.assets(assets, mapping));
        yield new AssetElement(rest.name, value);
      }
      case "modular_content" -> {
        List<String> value = rest.value(List.of(), ValueReaders::codenames);
        yield new LinkedItemsElement(rest.name, responseItems.links(value));
      }
      default -> null;
    };
  }

  /** Buffers an element whose type is new, or comes after its value. */
  private Element readUnusual(String type, String name, @Nullable String key, JsonParser json)
      throws IOException {
    ObjectNode element = JsonNodeFactory.instance.objectNode().put("type", type).put("name", name);
    for (; key != null; key = Json.nextKey(json)) {
      element.set(key, Json.tree(json));
    }
    String actualType = element.path("type").asText();
    try (JsonParser replay = element.traverse()) {
      replay.nextToken();
      Element known = readKnown(actualType, name, Json.firstKey(replay), replay);
      return known != null
          ? known
          : new UnknownElement(element.path("name").asText(), actualType, element.toString());
    }
  }

  /** The keys of an element that remain once its type is known, in whatever order. */
  private final class Rest {
    private final JsonParser json;
    private final @Nullable String firstKey;
    String name;
    String group = "";
    Optional<String> timezone = Optional.empty();
    Map<String, RichText.Image> images = Map.of();
    Map<String, RichText.Link> links = Map.of();
    List<String> embedded = List.of();

    Rest(String name, @Nullable String firstKey, JsonParser json) {
      this.name = name;
      this.firstKey = firstKey;
      this.json = json;
    }

    /** Reads to the end of the element, filling in the fields, and returns its value. */
    <V> V value(V empty, Json.Reader<V> reader) throws IOException {
      V value = empty;
      for (String key = firstKey; key != null; key = Json.nextKey(json)) {
        switch (key) {
          case "value" -> value = reader.read(json);
          case "name" -> name = Json.string(json);
          case "taxonomy_group" -> group = Json.string(json);
          case "display_timezone" -> timezone = Json.optionalString(json);
          case "images" ->
              images = Json.map(json, (id, image) -> ValueReaders.image(id, image, mapping));
          case "links" -> links = Json.map(json, ValueReaders::link);
          case "modular_content" -> embedded = ValueReaders.codenames(json);
          default -> json.skipChildren();
        }
      }
      return value;
    }
  }
}
