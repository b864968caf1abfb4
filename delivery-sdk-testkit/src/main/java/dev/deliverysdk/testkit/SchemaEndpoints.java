package dev.deliverysdk.testkit;

import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import wiremock.com.fasterxml.jackson.databind.JsonNode;
import wiremock.com.fasterxml.jackson.databind.node.ArrayNode;
import wiremock.com.fasterxml.jackson.databind.node.ObjectNode;

/** Answers one request for types, taxonomy groups or languages. */
record SchemaEndpoints(Schema schema, ReceivedRequest request, URI baseUrl) {
  Reply types() {
    return listing(Schema.Kind.TYPES, "order", "skip", "limit", "elements");
  }

  Reply taxonomies() {
    return listing(Schema.Kind.TAXONOMIES, "order", "skip", "limit");
  }

  Reply languages() {
    return listing(Schema.Kind.LANGUAGES, "order", "skip", "limit");
  }

  Reply type(String codename) {
    return Reply.json(200, projected(unfiltered("elements"), findType(codename)));
  }

  Reply element(String type, String codename) {
    unfiltered();
    JsonNode element = findType(type).path("elements").get(codename);
    if (element == null) {
      throw ApiError.notFound(ApiError.NO_ELEMENT, "content type element", codename);
    }
    return Reply.json(200, Json.with(element, "codename", codename));
  }

  Reply taxonomy(String codename) {
    unfiltered();
    return Reply.json(
        200,
        find(Schema.Kind.TAXONOMIES, codename)
            .orElseThrow(
                () -> ApiError.notFound(ApiError.NO_TAXONOMY, "taxonomy group", codename)));
  }

  private Reply listing(Schema.Kind kind, String... accepted) {
    Parameters query = new Parameters(request, Property::isSystem, accepted);
    // Filters and order see only system properties here, so they treat these like items.
    List<Variant> matches =
        query.order.sort(
            schema.all(kind).values().stream()
                .map(json -> new Variant(json.path("system"), Json.object(), Map.of()))
                .filter(query::matches)
                .toList());
    ObjectNode body = Json.object();
    ArrayNode entries = body.putArray(kind.wireName());
    query
        .page(matches)
        .forEach(
            match -> entries.add(projected(query, find(kind, match.codename()).orElseThrow())));
    return Reply.json(200, body.set("pagination", query.pagination(matches, baseUrl)));
  }

  private Parameters unfiltered(String... accepted) {
    return new Parameters(request, property -> false, accepted);
  }

  private JsonNode findType(String codename) {
    return find(Schema.Kind.TYPES, codename)
        .orElseThrow(() -> ApiError.notFound(ApiError.NO_TYPE, "content type", codename));
  }

  private Optional<JsonNode> find(Schema.Kind kind, String codename) {
    return Optional.ofNullable(schema.all(kind).get(codename));
  }

  private static JsonNode projected(Parameters query, JsonNode json) {
    return json.has("elements")
        ? Json.with(json, "elements", query.projection().apply(json.get("elements")))
        : json;
  }
}
