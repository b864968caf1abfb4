package dev.deliverysdk.testkit;

import java.util.Set;
import wiremock.com.fasterxml.jackson.databind.JsonNode;

/** What a filter or an order names: {@code system.type} or {@code elements.price}. */
record Property(boolean isSystem, String name) {
  static final Property CODENAME = new Property(true, "codename");

  private static final Set<String> SYSTEM =
      Set.of(
          "id",
          "name",
          "codename",
          "language",
          "type",
          "collection",
          "last_modified",
          "workflow",
          "workflow_step");

  static Property parse(String text) {
    String[] parts = text.split("\\.", 2);
    boolean isSystem = parts[0].equals("system");
    if (parts.length < 2
        || !(isSystem
            ? SYSTEM.contains(parts[1])
            : parts[0].equals("elements") && !parts[1].isEmpty())) {
      throw ApiError.badRequest("'" + text + "' is neither a system property nor an element.");
    }
    return new Property(isSystem, parts[1]);
  }

  /** A missing node if there is no such property. */
  JsonNode valueIn(Variant variant) {
    return isSystem ? variant.system().path(name) : variant.elements().path(name).path("value");
  }

  String kindIn(Variant variant) {
    return isSystem ? "text" : Json.text(variant.elements().path(name), "type");
  }
}
