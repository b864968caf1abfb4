package dev.deliverysdk.testkit;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import wiremock.com.fasterxml.jackson.databind.JsonNode;
import wiremock.com.fasterxml.jackson.databind.node.ObjectNode;

/**
 * One language variant of an item, or a component. Its nodes are never changed.
 *
 * @param components those of its rich text by codename, nested ones included
 */
record Variant(JsonNode system, JsonNode elements, Map<String, Variant> components) {
  static final String PUBLISHED_STEP = "published";

  String id() {
    return Json.text(system, "id");
  }

  String codename() {
    return Json.text(system, "codename");
  }

  String language() {
    return Json.text(system, "language");
  }

  String step() {
    return system.path("workflow_step").asText(PUBLISHED_STEP);
  }

  boolean isPublished() {
    return step().equals(PUBLISHED_STEP);
  }

  Variant withSystem(String property, String value) {
    return new Variant(Json.with(system, property, value), elements, components);
  }

  Variant withoutSystem(String... properties) {
    return new Variant(Json.copy(system).remove(List.of(properties)), elements, components);
  }

  /** With exactly those of the available components that its elements lead to. */
  Variant withComponentsFrom(Map<String, Variant> available) {
    Map<String, Variant> own = new HashMap<>();
    Deque<Variant> pending = new ArrayDeque<>(available.isEmpty() ? List.of() : List.of(this));
    while (!pending.isEmpty()) {
      for (JsonNode element : pending.remove().elements) {
        for (String codename : References.items(element)) {
          Variant component = available.get(codename);
          if (component != null && own.put(codename, component) == null) {
            pending.add(component);
          }
        }
      }
    }
    return new Variant(system, elements, Map.copyOf(own));
  }

  /** Its own elements and those of its components. */
  Stream<JsonNode> allElements() {
    return Stream.concat(Stream.of(this), components.values().stream())
        .flatMap(part -> part.elements.valueStream());
  }

  /** Replaces its own elements and those of its components. */
  Variant mapElements(UnaryOperator<JsonNode> function) {
    Map<String, Variant> mapped = new HashMap<>();
    components.forEach(
        (codename, component) -> mapped.put(codename, component.mapElements(function)));
    return new Variant(system, Json.mapValues(elements, function), Map.copyOf(mapped));
  }

  /** Fills in the system properties that weren't given, in the API's order. */
  Variant completed(String id, String language, String now) {
    ObjectNode full =
        defaults(id, language, now).put("workflow", "default").put("workflow_step", PUBLISHED_STEP);
    return new Variant(overlay(full), elements, components);
  }

  /** A component's system properties: no workflow, and the owner's language and time. */
  JsonNode systemAsPartOf(Variant owner) {
    return overlay(defaults(Names.componentId(codename()), "", ""))
        .put("language", owner.language())
        .put("last_modified", Json.text(owner.system, "last_modified"));
  }

  private ObjectNode defaults(String id, String language, String lastModified) {
    ObjectNode defaults =
        Json.object()
            .put("id", id)
            .put("name", Names.displayName(codename()))
            .put("codename", codename())
            .put("language", language)
            .put("type", "")
            .put("collection", "default");
    defaults.putArray("sitemap_locations");
    return defaults.put("last_modified", lastModified);
  }

  private ObjectNode overlay(ObjectNode defaults) {
    for (Map.Entry<String, JsonNode> given : system.properties()) {
      if (!given.getValue().isNull()) {
        defaults.set(given.getKey(), given.getValue());
      }
    }
    return defaults;
  }

  /** The system properties as used-in, sync and webhooks give them. */
  JsonNode summary() {
    return Json.copy(system).without("sitemap_locations");
  }
}
