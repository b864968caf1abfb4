package dev.deliverysdk.testkit;

import java.time.Instant;
import java.util.ArrayList;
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
import org.jspecify.annotations.Nullable;
import wiremock.com.fasterxml.jackson.databind.JsonNode;
import wiremock.com.fasterxml.jackson.databind.node.ObjectNode;

/** The content that an API starts with, gathered from all sources and checked as a whole. */
final class Seed {
  private static final String ASSET_FOLDER = "assets/";
  private static final String FROM_CODE = "the builder";

  /** One of the places that hold a variant. Saved responses overlap, so there may be several. */
  private record Copy(Variant variant, String source, boolean topLevel) {}

  private record Key(String codename, String language, boolean published) {}

  private final List<Copy> copies = new ArrayList<>();
  private final List<String> problems = new ArrayList<>();
  private final List<Variant> variants = new ArrayList<>();
  final List<JsonNode> types = new ArrayList<>();
  final List<JsonNode> taxonomies = new ArrayList<>();
  final List<JsonNode> languages = new ArrayList<>();
  final Map<String, byte[]> files = new HashMap<>();
  final Map<String, String> fallbacks = new LinkedHashMap<>();
  private String defaultLanguage = "";

  void addFiles(String folder, Map<String, byte[]> found) {
    if (found.isEmpty()) {
      problems.add(folder + ": it holds no files");
    }
    found.forEach(
        (name, bytes) -> {
          if (name.startsWith(ASSET_FOLDER)) {
            files.put(name.substring(ASSET_FOLDER.length()), bytes);
          } else if (name.toLowerCase(Locale.ROOT).endsWith(".json") || Json.opensObject(bytes)) {
            // "curl -O" saves a response with no extension.
            addJson(folder.endsWith(name) ? folder : folder + "/" + name, bytes);
          } else {
            files.put(name, bytes);
          }
        });
  }

  void addJson(String source, byte[] json) {
    try {
      SavedResponse response = SavedResponse.parse(json);
      response.items().forEach(item -> copies.add(new Copy(item, source, true)));
      response.linked().forEach(item -> copies.add(new Copy(item, source, false)));
      types.addAll(response.types());
      taxonomies.addAll(response.taxonomies());
      languages.addAll(response.languages());
    } catch (IllegalArgumentException e) {
      problems.add(source + ": " + e.getMessage());
    }
  }

  void addItem(TestItem item) {
    copies.add(new Copy(item.variant(), FROM_CODE, true));
  }

  /** Merges what was added, or throws {@link IllegalArgumentException} with every problem. */
  void finish(@Nullable String chosenLanguage) {
    defaultLanguage = chosenLanguage != null ? chosenLanguage : inferDefaultLanguage();
    Map<String, Copy> byCodename = new HashMap<>();
    Map<String, Copy> byId = new HashMap<>();
    Map<Key, Copy> merged = new LinkedHashMap<>();
    for (Copy copy : copies) {
      Variant variant = copy.variant();
      if (!variant.id().isEmpty()) {
        checkSameItem(byCodename.computeIfAbsent(variant.codename(), unused -> copy), copy);
        checkSameItem(byId.computeIfAbsent(variant.id(), unused -> copy), copy);
      }
      String language = variant.language().isEmpty() ? defaultLanguage : variant.language();
      merged.merge(new Key(variant.codename(), language, variant.isPublished()), copy, this::merge);
    }
    if (!problems.isEmpty()) {
      throw new IllegalArgumentException(
          "Cannot use the content:\n  " + String.join("\n  ", new LinkedHashSet<>(problems)));
    }
    for (Copy copy : merged.values()) {
      Copy identified = byCodename.get(copy.variant().codename());
      variants.add(
          identified == null
              ? copy.variant()
              : copy.variant().withSystem("id", identified.variant().id()));
    }
    // Publishing ends a draft, so drafts come last.
    variants.sort(Comparator.comparing(variant -> !variant.isPublished()));
  }

  String defaultLanguage() {
    return defaultLanguage;
  }

  List<Variant> variants() {
    return variants;
  }

  private String inferDefaultLanguage() {
    for (JsonNode language : languages) {
      if (Json.text(language.path("system"), "id").equals(Schema.DEFAULT_LANGUAGE_ID)) {
        return SavedResponse.codename(language);
      }
    }
    // An item that names no language follows the saved files, if most of those name one.
    List<Copy> saved = copies.stream().filter(copy -> !copy.source().equals(FROM_CODE)).toList();
    Map<String, Set<String>> itemsByLanguage = new TreeMap<>();
    for (Copy copy : saved.isEmpty() ? copies : saved) {
      itemsByLanguage
          .computeIfAbsent(copy.variant().language(), unused -> new HashSet<>())
          .add(copy.variant().codename());
    }
    int most = itemsByLanguage.values().stream().mapToInt(Set::size).max().orElse(0);
    int unnamed = itemsByLanguage.getOrDefault("", Set.of()).size();
    if (unnamed == most
        || (unnamed > 0 && saved.isEmpty())
        || itemsByLanguage.containsKey("default")) {
      return "default";
    }
    itemsByLanguage.values().removeIf(items -> items.size() < most);
    if (itemsByLanguage.size() > 1) {
      problems.add(
          "any of "
              + itemsByLanguage.keySet()
              + " could be the default language: set it, or add the response of /languages");
    }
    return itemsByLanguage.keySet().iterator().next();
  }

  private void checkSameItem(Copy first, Copy second) {
    Variant a = first.variant();
    Variant b = second.variant();
    if (!a.id().equals(b.id()) || !a.codename().equals(b.codename())) {
      problems.add(
          "%s: item \"%s\" with ID %s clashes with \"%s\" with ID %s in %s"
              .formatted(
                  second.source(), b.codename(), b.id(), a.codename(), a.id(), first.source()));
    }
  }

  /** The later edit wins. Copies of one edit may be projections, so their elements add up. */
  private Copy merge(Copy first, Copy second) {
    if (second.source().equals(FROM_CODE) || first.source().equals(FROM_CODE)) {
      return second.source().equals(FROM_CODE) ? second : first;
    }
    int age = lastModified(first).compareTo(lastModified(second));
    if (age != 0) {
      return age > 0 ? first : second;
    }
    Copy kept = second.topLevel() && !first.topLevel() ? second : first;
    Copy other = second.topLevel() && !first.topLevel() ? first : second;
    ObjectNode elements = Json.copy(kept.variant().elements());
    for (Map.Entry<String, JsonNode> element : other.variant().elements().properties()) {
      JsonNode present = elements.putIfAbsent(element.getKey(), element.getValue());
      if (present != null
          && other.topLevel()
          && !present.path("value").equals(element.getValue().path("value"))) {
        problems.add(
            "%s: element \"%s\" of item \"%s\" differs in %s, and neither has a later last_modified"
                .formatted(
                    other.source(), element.getKey(), other.variant().codename(), kept.source()));
      }
    }
    Map<String, Variant> components = new HashMap<>(other.variant().components());
    components.putAll(kept.variant().components());
    return new Copy(
        new Variant(kept.variant().system(), elements, components), kept.source(), kept.topLevel());
  }

  private static Instant lastModified(Copy copy) {
    String time = Json.text(copy.variant().system(), "last_modified");
    return time.isEmpty() ? Instant.MIN : Instant.parse(time);
  }
}
