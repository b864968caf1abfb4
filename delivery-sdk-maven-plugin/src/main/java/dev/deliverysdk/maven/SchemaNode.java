package dev.deliverysdk.maven;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeType;
import dev.deliverysdk.content.Option;
import dev.deliverysdk.schema.ContentType;
import dev.deliverysdk.schema.ElementDefinition;
import dev.deliverysdk.schema.TaxonomyGroup;
import dev.deliverysdk.schema.TaxonomyTerm;
import java.nio.file.Path;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * A part of the schema file, which knows its place so that an error can name it. Only what matters
 * to code is read, so definitions have no ID or time.
 */
record SchemaNode(Path file, JsonNode json, String pointer) {
  /** Reads the whole file, which is a listing of types or a single one. */
  Schema schema() {
    if (!json.has("types")) {
      return new Schema(List.of(type()), Optional.empty());
    }
    return new Schema(
        list("types", SchemaNode::type),
        json.has("taxonomies")
            ? Optional.of(list("taxonomies", SchemaNode::taxonomy))
            : Optional.empty());
  }

  private ContentType type() {
    SchemaNode system = system();
    SchemaNode all = child("elements", JsonNodeType.OBJECT);
    Map<String, ElementDefinition> elements = new LinkedHashMap<>();
    all.json
        .fieldNames()
        .forEachRemaining(
            key -> elements.put(key, all.child(key, JsonNodeType.OBJECT).element(key)));
    return new ContentType(
        "", system.text("name"), system.required("codename"), Instant.EPOCH, elements);
  }

  private ElementDefinition element(String codename) {
    return new ElementDefinition(
        text("name"),
        codename,
        required("type"),
        list("options", option -> new Option(option.text("name"), option.required("codename"))),
        Optional.of(text("taxonomy_group")).filter(group -> !group.isEmpty()));
  }

  private TaxonomyGroup taxonomy() {
    SchemaNode system = system();
    return new TaxonomyGroup(
        "", system.text("name"), system.required("codename"), Instant.EPOCH, terms());
  }

  private List<TaxonomyTerm> terms() {
    return list(
        "terms",
        term -> new TaxonomyTerm(term.text("name"), term.required("codename"), term.terms()));
  }

  private SchemaNode system() {
    if (!json.hasNonNull("system")) {
      throw expected("an object with \"system\"");
    }
    return child("system", JsonNodeType.OBJECT);
  }

  private <T> List<T> list(String key, Function<SchemaNode, T> reader) {
    SchemaNode array = child(key, JsonNodeType.ARRAY);
    return IntStream.range(0, array.json.size())
        .mapToObj(i -> new SchemaNode(file, array.json.get(i), array.pointer + "/" + i))
        .map(reader)
        .toList();
  }

  private String required(String key) {
    if (text(key).isEmpty()) {
      throw expected("an object with \"" + key + "\"");
    }
    return text(key);
  }

  private String text(String key) {
    return child(key, JsonNodeType.STRING).json.asText("");
  }

  /** A value that is absent or null counts as empty. */
  private SchemaNode child(String key, JsonNodeType type) {
    SchemaNode child = new SchemaNode(file, json.path(key), pointer + "/" + key);
    if (json.hasNonNull(key) && child.json.getNodeType() != type) {
      throw child.expected("a JSON " + type.name().toLowerCase(Locale.ROOT));
    }
    return child;
  }

  private IllegalArgumentException expected(String what) {
    return new IllegalArgumentException(
        "Cannot read " + file + ": expected " + what + " at " + Schema.quote(pointer));
  }
}
