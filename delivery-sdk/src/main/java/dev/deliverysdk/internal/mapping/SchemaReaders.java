package dev.deliverysdk.internal.mapping;

import com.fasterxml.jackson.core.JsonParser;
import dev.deliverysdk.content.ItemSystem;
import dev.deliverysdk.content.Option;
import dev.deliverysdk.internal.wire.Json;
import dev.deliverysdk.schema.ContentType;
import dev.deliverysdk.schema.ElementDefinition;
import dev.deliverysdk.schema.Language;
import dev.deliverysdk.schema.TaxonomyGroup;
import dev.deliverysdk.schema.TaxonomyTerm;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads definitions. Unknown keys are skipped, and absent ones are empty. */
public final class SchemaReaders {
  private SchemaReaders() {}

  public static ContentType type(JsonParser json) throws IOException {
    Described<Map<String, ElementDefinition>> type =
        described(json, "elements", Map.of(), all -> Json.map(all, SchemaReaders::element));
    ItemSystem system = type.system();
    return new ContentType(
        system.id(), system.name(), system.codename(), system.lastModified(), type.content());
  }

  public static TaxonomyGroup taxonomy(JsonParser json) throws IOException {
    Described<List<TaxonomyTerm>> group = described(json, "terms", List.of(), SchemaReaders::terms);
    ItemSystem system = group.system();
    return new TaxonomyGroup(
        system.id(), system.name(), system.codename(), system.lastModified(), group.content());
  }

  public static Language language(JsonParser json) throws IOException {
    ItemSystem system = systemOf(json);
    return new Language(system.id(), system.name(), system.codename());
  }

  /** Reads an object of which only {@code system} matters. */
  public static ItemSystem systemOf(JsonParser json) throws IOException {
    return described(json, "", json, JsonParser::skipChildren).system();
  }

  public static ElementDefinition element(String codename, JsonParser json) throws IOException {
    String name = "";
    String type = "";
    List<Option> options = List.of();
    Optional<String> group = Optional.empty();
    for (String key = Json.firstKey(json); key != null; key = Json.nextKey(json)) {
      switch (key) {
        case "name" -> name = Json.string(json);
        case "type" -> type = Json.string(json);
        case "options" ->
            options =
                terms(json).stream().map(each -> new Option(each.name(), each.codename())).toList();
        case "taxonomy_group" -> group = Json.optionalString(json);
        default -> json.skipChildren();
      }
    }
    if (type.isEmpty()) {
      throw Json.unexpected(json, "an element with \"type\"");
    }
    return new ElementDefinition(name, codename, type, options, group);
  }

  private static List<TaxonomyTerm> terms(JsonParser json) throws IOException {
    return Json.list(json, SchemaReaders::term);
  }

  private static TaxonomyTerm term(JsonParser json) throws IOException {
    String name = "";
    String codename = "";
    List<TaxonomyTerm> terms = List.of();
    for (String key = Json.firstKey(json); key != null; key = Json.nextKey(json)) {
      switch (key) {
        case "name" -> name = Json.string(json);
        case "codename" -> codename = Json.string(json);
        case "terms" -> terms = terms(json);
        default -> json.skipChildren();
      }
    }
    if (codename.isEmpty()) {
      throw Json.unexpected(json, "a \"codename\"");
    }
    return new TaxonomyTerm(name, codename, terms);
  }

  /** An object's {@code system}, of which a definition has some keys, and its one other part. */
  private record Described<C>(ItemSystem system, C content) {}

  private static <C> Described<C> described(
      JsonParser json, String contentKey, C empty, Json.Reader<C> reader) throws IOException {
    ItemSystem system = null;
    C content = empty;
    for (String key = Json.firstKey(json); key != null; key = Json.nextKey(json)) {
      if (key.equals("system")) {
        system = ValueReaders.system(json);
      } else if (key.equals(contentKey)) {
        content = reader.read(json);
      } else {
        json.skipChildren();
      }
    }
    if (system == null) {
      throw Json.unexpected(json, "an object with \"system\"");
    }
    return new Described<>(system, content);
  }
}
