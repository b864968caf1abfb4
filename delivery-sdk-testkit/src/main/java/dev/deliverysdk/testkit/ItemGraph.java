package dev.deliverysdk.testkit;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import wiremock.com.fasterxml.jackson.databind.JsonNode;
import wiremock.com.fasterxml.jackson.databind.node.NullNode;
import wiremock.com.fasterxml.jackson.databind.node.ObjectNode;

/** Builds the items of one response: projects them, and gathers what they refer to. Used once. */
final class ItemGraph {
  static final int MAX_ITEMS = 2000;

  private final Content content;
  private final Slot slot;
  private final UnaryOperator<JsonNode> projection;
  private final Function<Variant, List<String>> languagesOfLinks;
  private final List<JsonNode> items = new ArrayList<>();
  private final SortedMap<String, JsonNode> modularContent = new TreeMap<>();
  private final Map<String, Variant> nextLevel = new LinkedHashMap<>();

  /** {@code languagesOfLinks} gives the languages in which to look for what a variant links to. */
  ItemGraph(
      Content content,
      Slot slot,
      UnaryOperator<JsonNode> projection,
      Function<Variant, List<String>> languagesOfLinks) {
    this.content = content;
    this.slot = slot;
    this.projection = projection;
    this.languagesOfLinks = languagesOfLinks;
  }

  /** Adds the top-level items, then what is within {@code depth} hops of them, breadth first. */
  void add(List<Variant> topLevel, int depth) {
    for (Variant variant : topLevel) {
      items.add(render(variant));
      checkSize();
    }
    for (int hop = 0; hop < depth && !nextLevel.isEmpty(); hop++) {
      List<Variant> level = List.copyOf(nextLevel.values());
      nextLevel.clear();
      for (Variant variant : level) {
        if (!modularContent.containsKey(variant.codename())) {
          modularContent.put(variant.codename(), render(variant));
          checkSize();
        }
      }
    }
  }

  ObjectNode asSingleItem() {
    return withModularContent("item", items.get(0));
  }

  ObjectNode asListing() {
    return withModularContent("items", Json.array(items));
  }

  Reply reply(ObjectNode body) {
    return Reply.json(200, body).with("X-Request-Charge", String.valueOf(size()));
  }

  private ObjectNode withModularContent(String key, JsonNode top) {
    ObjectNode body = Json.object().set(key, top);
    body.putObject("modular_content").setAll(modularContent);
    return body;
  }

  private JsonNode render(Variant variant) {
    return render(variant, variant.system(), projection.apply(variant.elements()));
  }

  private JsonNode render(Variant owner, JsonNode system, JsonNode elements) {
    for (JsonNode element : elements) {
      References.items(element).forEach(codename -> follow(owner, codename));
    }
    ObjectNode json = Json.object().set("system", system);
    return json.set(
        "elements", Json.mapValues(elements, element -> withCurrentLinks(owner, element)));
  }

  private void follow(Variant owner, String codename) {
    if (modularContent.containsKey(codename)) {
      return;
    }
    Variant component = owner.components().get(codename);
    if (component != null) {
      modularContent.put(codename, NullNode.instance); // Ends the walk if it holds itself.
      modularContent.put(
          codename, render(owner, component.systemAsPartOf(owner), component.elements()));
      return;
    }
    StoredItem item = content.withCodename(codename);
    Variant linked = item == null ? null : item.find(slot, languagesOfLinks.apply(owner));
    if (linked != null) {
      nextLevel.putIfAbsent(codename, linked);
    }
  }

  /** A saved link stays as it is if its target isn't part of the content. */
  private JsonNode withCurrentLinks(Variant owner, JsonNode element) {
    if (!References.isRichText(element)) {
      return element;
    }
    ObjectNode links = Json.object();
    for (String id : References.hyperlinks(element)) {
      JsonNode saved = element.path("links").path(id);
      StoredItem item = content.withId(id);
      Variant target = item == null ? null : item.find(slot, languagesOfLinks.apply(owner));
      if (target != null) {
        links.set(id, linkTo(target, saved));
      } else if (item == null && saved.isObject()) {
        links.set(id, saved);
      }
    }
    return Json.with(element, "links", links);
  }

  private static JsonNode linkTo(Variant target, JsonNode saved) {
    String slug =
        target
            .elements()
            .valueStream()
            .filter(element -> Json.text(element, "type").equals("url_slug"))
            .map(element -> Json.text(element, "value"))
            .findFirst()
            .orElse(Json.text(saved, "url_slug"));
    return Json.object()
        .put("codename", target.codename())
        .put("type", Json.text(target.system(), "type"))
        .put("url_slug", slug);
  }

  private int size() {
    return items.size() + modularContent.size();
  }

  private void checkSize() {
    if (size() > MAX_ITEMS) {
      throw new ApiError(
          400,
          ApiError.TOO_MANY_ITEMS,
          "The response would hold more than "
              + MAX_ITEMS
              + " content items. Use paging, filters or a smaller depth.");
    }
  }
}
