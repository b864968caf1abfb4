package dev.deliverysdk.testkit;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import wiremock.com.fasterxml.jackson.databind.JsonNode;
import wiremock.com.fasterxml.jackson.databind.node.ArrayNode;
import wiremock.com.fasterxml.jackson.databind.node.MissingNode;
import wiremock.com.fasterxml.jackson.databind.node.ObjectNode;

/** Types, taxonomy groups and languages: those given, and those that the items imply. */
final class Schema {
  static final String DEFAULT_LANGUAGE_ID = "00000000-0000-0000-0000-000000000000";

  /** The three collections, named as in paths, listings and sync. */
  enum Kind {
    TYPES,
    TAXONOMIES,
    LANGUAGES;

    String wireName() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  private final Map<String, JsonNode> types = new TreeMap<>();
  private final Map<String, JsonNode> taxonomies = new TreeMap<>();
  private final Map<String, JsonNode> languages = new TreeMap<>();
  private final Map<String, Set<String>> knownTerms = new HashMap<>();
  private final Set<String> givenTypes;
  private final Set<String> givenTaxonomies;
  private final Map<String, String> fallbacks;
  private final String defaultLanguage;
  private final BiConsumer<Kind, JsonNode> onChange;

  /** {@code onChange} hears of each object that is inferred or extended. */
  Schema(Seed seed, BiConsumer<Kind, JsonNode> onChange) {
    this.onChange = onChange;
    this.fallbacks = Map.copyOf(seed.fallbacks);
    this.defaultLanguage = seed.defaultLanguage();
    seed.types.forEach(type -> addGiven(Kind.TYPES, type));
    seed.taxonomies.forEach(group -> addGiven(Kind.TAXONOMIES, group));
    seed.languages.forEach(language -> addGiven(Kind.LANGUAGES, language));
    this.givenTypes = Set.copyOf(types.keySet());
    this.givenTaxonomies = Set.copyOf(taxonomies.keySet());
    learnLanguage(defaultLanguage);
    fallbacks.keySet().forEach(this::learnLanguage);
    fallbacks.values().forEach(this::learnLanguage);
  }

  /** By codename, in order. */
  Map<String, JsonNode> all(Kind kind) {
    return switch (kind) {
      case TYPES -> types;
      case TAXONOMIES -> taxonomies;
      case LANGUAGES -> languages;
    };
  }

  String defaultLanguage() {
    return defaultLanguage;
  }

  /** The languages to look in, in order; none for a language that doesn't exist. */
  List<String> fallbackChain(String language) {
    if (!languages.containsKey(language)) {
      return List.of();
    }
    Set<String> chain = new LinkedHashSet<>();
    String next = language;
    while (!next.equals(defaultLanguage) && chain.add(next)) {
      next = fallbacks.getOrDefault(next, defaultLanguage);
    }
    chain.add(defaultLanguage);
    return List.copyOf(chain);
  }

  void learn(Variant variant) {
    learnLanguage(variant.language());
    learnType(variant);
    variant.components().values().forEach(this::learnType);
  }

  private void learnLanguage(String codename) {
    if (!languages.containsKey(codename)) {
      put(Kind.LANGUAGES, codename, Json.object());
    }
  }

  private void learnType(Variant variant) {
    String codename = Json.text(variant.system(), "type");
    JsonNode known = types.getOrDefault(codename, MissingNode.getInstance()).path("elements");
    ObjectNode elements = Json.copy(known);
    for (Map.Entry<String, JsonNode> entry : variant.elements().properties()) {
      elements.set(entry.getKey(), definition(known.path(entry.getKey()), entry.getValue()));
      learnTerms(entry.getValue());
    }
    if (!givenTypes.contains(codename) && !elements.equals(known)) {
      put(Kind.TYPES, codename, Json.object().set("elements", elements));
    }
  }

  private static JsonNode definition(JsonNode known, JsonNode element) {
    JsonNode definition =
        known.isMissingNode() ? Json.copy(element).retain("type", "name", "taxonomy_group") : known;
    if (!Json.text(definition, "type").equals("multiple_choice")) {
      return definition;
    }
    Map<String, JsonNode> options = new LinkedHashMap<>();
    Stream.concat(definition.path("options").valueStream(), element.path("value").valueStream())
        .filter(option -> option.has("codename"))
        .forEach(option -> options.putIfAbsent(Json.text(option, "codename"), option));
    return Json.with(definition, "options", Json.array(options.values()));
  }

  private void learnTerms(JsonNode element) {
    String group = Json.text(element, "taxonomy_group");
    if (group.isEmpty() || givenTaxonomies.contains(group)) {
      return;
    }
    if (!taxonomies.containsKey(group)) {
      put(Kind.TAXONOMIES, group, Json.object().set("terms", Json.array(List.of())));
    }
    Set<String> known = knownTerms.computeIfAbsent(group, unused -> new HashSet<>());
    for (JsonNode term : element.path("value")) {
      if (known.add(Json.text(term, "codename"))) {
        // Grown in place, since a group may have thousands of terms. Readers hold the lock.
        ArrayNode terms = requireNonNull(taxonomies.get(group)).withArrayProperty("terms");
        terms.add(Json.with(term, "terms", Json.array(List.of())));
        put(Kind.TAXONOMIES, group, Json.object().set("terms", terms));
      }
    }
  }

  private void addGiven(Kind kind, JsonNode given) {
    String codename = SavedResponse.codename(given);
    JsonNode system = system(kind, codename).setAll(Json.copy(given.path("system")));
    all(kind).merge(codename, Json.with(given, "system", system), Schema::laterOrFuller);
  }

  private static JsonNode laterOrFuller(JsonNode first, JsonNode second) {
    Comparator<JsonNode> order =
        Comparator.comparing((JsonNode json) -> Json.text(json.path("system"), "last_modified"))
            .thenComparingInt(json -> json.path("elements").size());
    return order.compare(first, second) > 0 ? first : second;
  }

  private void put(Kind kind, String codename, ObjectNode body) {
    ObjectNode system = system(kind, codename);
    all(kind).put(codename, Json.with(Json.object(), "system", system).setAll(body));
    onChange.accept(kind, system);
  }

  private ObjectNode system(Kind kind, String codename) {
    boolean language = kind == Kind.LANGUAGES;
    ObjectNode system =
        Json.object()
            .put(
                "id",
                language && codename.equals(defaultLanguage)
                    ? DEFAULT_LANGUAGE_ID
                    : Names.id(kind + codename))
            .put("name", language ? codename : Names.displayName(codename))
            .put("codename", codename);
    return language ? system : system.put("last_modified", Json.now());
  }
}
