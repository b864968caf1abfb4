package dev.deliverysdk.testkit;

import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import wiremock.com.fasterxml.jackson.databind.JsonNode;
import wiremock.com.fasterxml.jackson.databind.node.ObjectNode;
import wiremock.com.fasterxml.jackson.databind.node.TextNode;

/**
 * The content in one response of the API. A response that is of no use throws {@link
 * IllegalArgumentException} with the reason.
 *
 * @param linked the items that were only in {@code modular_content}
 */
record SavedResponse(
    List<Variant> items,
    List<Variant> linked,
    List<JsonNode> types,
    List<JsonNode> taxonomies,
    List<JsonNode> languages) {

  static SavedResponse parse(byte[] bytes) {
    JsonNode json = Json.parse(bytes);
    SavedResponse response =
        new SavedResponse(
            new ArrayList<>(),
            new ArrayList<>(),
            new ArrayList<>(),
            new ArrayList<>(),
            new ArrayList<>());
    response.read(
        json.has("system")
            ? Json.object().set(kindOfUnwrapped(json), Json.array(List.of(json)))
            : json);
    return response;
  }

  private static String kindOfUnwrapped(JsonNode json) {
    JsonNode system = json.path("system");
    if (system.has("type")
        || system.has("language")
        || json.path("elements").valueStream().anyMatch(element -> element.has("value"))) {
      return "items";
    }
    return json.has("terms") ? "taxonomies" : json.has("elements") ? "types" : "languages";
  }

  private void read(JsonNode json) {
    require(!json.isMissingNode(), "it is empty");
    require(!json.has("message"), "it is an error response: " + Json.text(json, "message"));
    require(
        Stream.of("item", "items", "types", "taxonomies", "languages").anyMatch(json::has),
        "it is no item, listing, type, taxonomy or language response; to serve it as a file, put it under assets/");

    List<JsonNode> topLevel = new ArrayList<>(entries(json, "items"));
    if (json.has("item")) {
      topLevel.add(described("item", json.get("item")));
    }
    readItems(topLevel, json.path("modular_content"));
    for (JsonNode type : entries(json, "types")) {
      require(
          type.path("elements").isObject()
              && type.path("elements")
                  .valueStream()
                  .allMatch(element -> element.path("type").isTextual()),
          "type \"" + codename(type) + "\" needs \"elements\", each with a \"type\"");
      types.add(type);
    }
    for (JsonNode group : entries(json, "taxonomies")) {
      require(
          group.path("terms").isArray(),
          "taxonomy \"" + codename(group) + "\" has no list of terms");
      taxonomies.add(group);
    }
    languages.addAll(entries(json, "languages"));
  }

  private void readItems(List<JsonNode> topLevel, JsonNode modularContent) {
    List<Variant> top = topLevel.stream().map(SavedResponse::variant).toList();
    Map<String, Variant> others = new LinkedHashMap<>();
    for (Map.Entry<String, JsonNode> entry : modularContent.properties()) {
      others.put(
          entry.getKey(),
          variant(described("modular_content." + entry.getKey(), entry.getValue())));
    }
    Set<String> declared =
        Stream.concat(top.stream(), others.values().stream())
            .flatMap(Variant::allElements)
            .flatMap(References::declaredComponents)
            .collect(Collectors.toSet());
    Map<String, Variant> components = new HashMap<>(others);
    components
        .entrySet()
        .removeIf(
            entry ->
                !Names.isComponentId(entry.getValue().id()) && !declared.contains(entry.getKey()));
    others.keySet().removeAll(components.keySet());

    top.forEach(item -> items.add(item.withComponentsFrom(components)));
    others.values().forEach(item -> linked.add(item.withComponentsFrom(components)));
  }

  private static Variant variant(JsonNode item) {
    JsonNode system = item.path("system");
    JsonNode given = item.path("elements");
    try {
      require(system.hasNonNull("type"), "system.type is missing");
      require(!given.isArray() || given.isEmpty(), "\"elements\" must be an object, by codename");
      if (system.hasNonNull("last_modified")) {
        system =
            Json.with(system, "last_modified", inUtc("last_modified", system.get("last_modified")));
      }
      ObjectNode elements = Json.object();
      given
          .properties()
          .forEach(
              entry -> elements.set(entry.getKey(), element(entry.getKey(), entry.getValue())));
      return new Variant(system, elements, Map.of());
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException("item \"" + codename(item) + "\": " + e.getMessage(), e);
    }
  }

  /** Checks an element, and adds what a file that was typed in may leave out. */
  static JsonNode element(String codename, JsonNode json) {
    String type = Json.text(json, "type");
    JsonNode value = json.path("value");
    require(
        !type.isEmpty() && json.has("value"),
        "element \"" + codename + "\" needs a \"type\" and a \"value\"");
    boolean fits =
        switch (type) {
          case "text", "rich_text", "date_time", "url_slug", "custom" ->
              value.isTextual() || value.isNull();
          case "number" -> value.isNumber() || value.isNull();
          case "modular_content" ->
              value.isArray() && value.valueStream().allMatch(JsonNode::isTextual);
          case "taxonomy", "multiple_choice" ->
              value.isArray() && value.valueStream().allMatch(entry -> entry.has("codename"));
          case "asset" ->
              value.isArray() && value.valueStream().allMatch(entry -> entry.has("url"));
          default -> true;
        };
    if (!fits) {
      throw new IllegalArgumentException(
          "element \"" + codename + "\" of type " + type + " cannot have the value " + value);
    }
    ObjectNode element = Json.copy(json);
    element.putIfAbsent("name", TextNode.valueOf(Names.displayName(codename)));
    if (type.equals("date_time") && !value.isNull()) {
      element.put("value", inUtc("element \"" + codename + "\"", value));
    }
    if (References.isRichText(element)) {
      element.putIfAbsent("images", References.images(value.asText(""), Json.object()));
      element.putIfAbsent("links", Json.object());
      element.putIfAbsent("modular_content", Json.strings(References.inserted(value.asText(""))));
    }
    return element;
  }

  /** Times are compared as text, so one with an offset would be filtered and ordered wrongly. */
  private static String inUtc(String what, JsonNode time) {
    try {
      Instant instant = Instant.parse(time.asText());
      return time.asText().endsWith("Z") ? time.asText() : Json.timestamp(instant);
    } catch (DateTimeParseException e) {
      throw new IllegalArgumentException(
          what + " must be a time like 2026-05-01T10:30:00Z, not " + time, e);
    }
  }

  private static List<JsonNode> entries(JsonNode json, String key) {
    require(!json.has(key) || json.get(key).isArray(), "\"" + key + "\" is not a list");
    JsonNode list = json.path(key);
    return IntStream.range(0, list.size())
        .mapToObj(i -> described(key + "[" + i + "]", list.get(i)))
        .toList();
  }

  private static JsonNode described(String place, JsonNode json) {
    require(!codename(json).isEmpty(), place + " has no system.codename");
    return json;
  }

  static String codename(JsonNode json) {
    return Json.text(json.path("system"), "codename");
  }

  private static void require(boolean condition, String otherwise) {
    if (!condition) {
      throw new IllegalArgumentException(otherwise);
    }
  }
}
