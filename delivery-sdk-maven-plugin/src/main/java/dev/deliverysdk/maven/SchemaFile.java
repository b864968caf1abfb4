package dev.deliverysdk.maven;

import static java.util.Comparator.comparing;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.deliverysdk.content.Option;
import dev.deliverysdk.schema.ContentType;
import dev.deliverysdk.schema.ElementDefinition;
import dev.deliverysdk.schema.TaxonomyGroup;
import dev.deliverysdk.schema.TaxonomyTerm;
import dev.deliverysdk.schema.TermTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * Reads and writes the schema file. It has the shapes of the API's own responses, so one of those
 * can stand in for it. What is written is sorted by codename and has no IDs or timestamps, so that
 * its diff shows only what matters to code.
 */
final class SchemaFile {
  private static final ObjectMapper MAPPER = new ObjectMapper();
  private static final DefaultIndenter INDENTER = new DefaultIndenter("  ", "\n");
  private static final DefaultPrettyPrinter LAYOUT =
      new DefaultPrettyPrinter(
              Separators.createDefaultInstance()
                  .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                  .withObjectEmptySeparator("")
                  .withArrayEmptySeparator(""))
          .withObjectIndenter(INDENTER)
          .withArrayIndenter(INDENTER);

  private SchemaFile() {}

  static Schema read(Path file, Consumer<String> warnings) throws IOException {
    if (!Files.isRegularFile(file)) {
      throw new IllegalArgumentException(
          "There is no schema file at " + file + ". Run mvn delivery-sdk:pull, or set <schema>.");
    }
    try (JsonParser json = MAPPER.createParser(file.toFile())) {
      json.enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION);
      JsonNode root = json.nextToken() == null ? MAPPER.missingNode() : MAPPER.readTree(json);
      if (json.nextToken() != null) {
        throw new JsonParseException(json, "more follows its JSON");
      }
      if (!root.path("types").isArray() && !root.has("elements")) {
        throw new IllegalArgumentException(
            file
                + " has no \"types\". Give what delivery-sdk:pull saves, or a response of /types.");
      }
      if (!root.at("/pagination/next_page").asText("").isEmpty()) {
        warnings.accept(file + " is one page of a longer listing, so it lacks some types.");
      }
      return new SchemaNode(file, root, "").schema();
    } catch (JsonProcessingException e) {
      JsonLocation at = e.getLocation();
      throw new IllegalArgumentException(
          "Cannot read "
              + file
              + (at == null || at.getLineNr() < 1 ? "" : ", line " + at.getLineNr())
              + ": "
              + e.getOriginalMessage(),
          e);
    }
  }

  /** Returns whether the file changed. */
  static boolean write(Path file, Schema schema) throws IOException {
    ObjectNode root = JsonNodeFactory.instance.objectNode();
    ArrayNode types = root.putArray("types");
    for (ContentType type : schema.types()) {
      ObjectNode node = types.addObject();
      named(node.putObject("system"), type.name(), type.codename());
      ObjectNode elements = node.putObject("elements");
      new TreeMap<>(type.elements())
          .forEach((codename, element) -> put(element, elements.putObject(codename)));
    }
    ArrayNode taxonomies = root.putArray("taxonomies");
    for (TaxonomyGroup group : schema.knownTaxonomies()) {
      ObjectNode node = taxonomies.addObject();
      named(node.putObject("system"), group.name(), group.codename());
      putTerms(group, node);
    }
    return TextFiles.update(file, MAPPER.writer(LAYOUT).writeValueAsString(root) + "\n");
  }

  private static void put(ElementDefinition element, ObjectNode node) {
    node.put("type", element.type()).put("name", element.name());
    element.taxonomyGroup().ifPresent(group -> node.put("taxonomy_group", group));
    element.options().stream()
        .sorted(comparing(Option::codename))
        .forEach(
            option ->
                named(
                    node.withArrayProperty("options").addObject(),
                    option.name(),
                    option.codename()));
  }

  private static void putTerms(TermTree parent, ObjectNode node) {
    ArrayNode terms = node.putArray("terms");
    parent.terms().stream()
        .sorted(comparing(TaxonomyTerm::codename))
        .forEach(term -> putTerms(term, named(terms.addObject(), term.name(), term.codename())));
  }

  private static ObjectNode named(ObjectNode node, String name, String codename) {
    return node.put("codename", codename).put("name", name);
  }
}
