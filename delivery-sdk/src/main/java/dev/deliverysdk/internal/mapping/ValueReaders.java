package dev.deliverysdk.internal.mapping;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.deliverysdk.content.Asset;
import dev.deliverysdk.content.ItemSystem;
import dev.deliverysdk.content.Option;
import dev.deliverysdk.content.RichText;
import dev.deliverysdk.content.Term;
import dev.deliverysdk.internal.wire.Json;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.BiFunction;

/** Reads the small objects inside an item. Unknown keys are skipped, and absent ones are empty. */
public final class ValueReaders {
  private ValueReaders() {}

  public static ItemSystem system(JsonParser json) throws IOException {
    String id = "";
    String name = "";
    String codename = "";
    String language = "";
    String type = "";
    String collection = "default";
    Instant lastModified = Instant.EPOCH;
    Optional<String> workflow = Optional.empty();
    Optional<String> workflowStep = Optional.empty();
    for (String key = Json.firstKey(json); key != null; key = Json.nextKey(json)) {
      switch (key) {
        case "id" -> id = Json.string(json);
        case "name" -> name = Json.string(json);
        case "codename" -> codename = Json.string(json);
        case "language" -> language = Json.string(json);
        case "type" -> type = Json.string(json);
        case "collection" -> collection = Json.string(json);
        case "last_modified" -> lastModified = Json.optionalInstant(json).orElse(lastModified);
        case "workflow" -> workflow = Json.optionalString(json);
        case "workflow_step" -> workflowStep = Json.optionalString(json);
        default -> json.skipChildren();
      }
    }
    if (codename.isEmpty()) {
      throw Json.unexpected(json, "a \"codename\"");
    }
    return new ItemSystem(
        id, name, codename, language, type, collection, lastModified, workflow, workflowStep);
  }

  static List<String> codenames(JsonParser json) throws IOException {
    return Json.list(json, Json::string);
  }

  static List<Term> terms(JsonParser json) throws IOException {
    return Json.list(json, term -> named(term, Term::new));
  }

  static List<Option> options(JsonParser json) throws IOException {
    return Json.list(json, option -> named(option, Option::new));
  }

  static List<Asset> assets(JsonParser json, Mapping mapping) throws IOException {
    return Json.list(json, asset -> mapping.cropped(asset(asset, mapping)));
  }

  /** An inline image has a subset of an asset's keys. */
  static RichText.Image image(String id, JsonParser json, Mapping mapping) throws IOException {
    Asset image = asset(json, mapping);
    return new RichText.Image(id, image.description(), image.url(), image.width(), image.height());
  }

  static RichText.Link link(String id, JsonParser json) throws IOException {
    String codename = "";
    String type = "";
    String urlSlug = "";
    for (String key = Json.firstKey(json); key != null; key = Json.nextKey(json)) {
      switch (key) {
        case "codename" -> codename = Json.string(json);
        case "type" -> type = Json.string(json);
        case "url_slug" -> urlSlug = Json.string(json);
        default -> json.skipChildren();
      }
    }
    return new RichText.Link(id, codename, type, urlSlug);
  }

  private static <T> T named(JsonParser json, BiFunction<String, String, T> constructor)
      throws IOException {
    String name = "";
    String codename = "";
    for (String key = Json.firstKey(json); key != null; key = Json.nextKey(json)) {
      switch (key) {
        case "name" -> name = Json.string(json);
        case "codename" -> codename = Json.string(json);
        default -> json.skipChildren();
      }
    }
    return constructor.apply(name, codename);
  }

  private static Asset asset(JsonParser json, Mapping mapping) throws IOException {
    String name = "";
    String description = "";
    String type = "";
    long size = 0;
    String url = "";
    OptionalInt width = OptionalInt.empty();
    OptionalInt height = OptionalInt.empty();
    Map<String, Asset.Rendition> renditions = Map.of();
    for (String key = Json.firstKey(json); key != null; key = Json.nextKey(json)) {
      switch (key) {
        case "name" -> name = Json.string(json);
        case "description" -> description = Json.string(json);
        case "type" -> type = Json.string(json);
        case "size" -> size = json.hasToken(JsonToken.VALUE_NULL) ? 0 : json.getLongValue();
        case "url" -> url = mapping.assetUrl(Json.string(json));
        case "width" -> width = Json.optionalInt(json);
        case "height" -> height = Json.optionalInt(json);
        case "renditions" -> renditions = Json.map(json, (preset, value) -> rendition(value));
        default -> json.skipChildren();
      }
    }
    return new Asset(name, description, type, size, url, width, height, renditions);
  }

  private static Asset.Rendition rendition(JsonParser json) throws IOException {
    String renditionId = "";
    String presetId = "";
    int width = 0;
    int height = 0;
    String query = "";
    for (String key = Json.firstKey(json); key != null; key = Json.nextKey(json)) {
      switch (key) {
        case "rendition_id" -> renditionId = Json.string(json);
        case "preset_id" -> presetId = Json.string(json);
        case "width" -> width = Json.optionalInt(json).orElse(0);
        case "height" -> height = Json.optionalInt(json).orElse(0);
        case "query" -> query = Json.string(json);
        default -> json.skipChildren();
      }
    }
    return new Asset.Rendition(renditionId, presetId, width, height, query);
  }
}
