package dev.deliverysdk.testkit;

import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import wiremock.com.fasterxml.jackson.databind.JsonNode;
import wiremock.com.fasterxml.jackson.databind.node.ArrayNode;
import wiremock.com.fasterxml.jackson.databind.node.ObjectNode;

/** Answers one request for items, the feed or used-in. */
record ItemEndpoints(
    Settings settings, Content content, Slot slot, ReceivedRequest request, URI baseUrl) {
  private static final Set<String> USED_IN_FILTERS =
      Set.of("type", "collection", "workflow", "workflow_step", "language");

  Reply single(String codename) {
    Parameters query =
        new Parameters(
            request, property -> false, "language", "elements", "excludeElements", "depth");
    StoredItem item = content.withCodename(codename);
    Variant variant = item == null ? null : item.find(slot, languages(query));
    if (variant == null) {
      throw ApiError.notFound(ApiError.NO_ITEM, "content item", codename);
    }
    ItemGraph graph = graph(query, List.of(variant), query.depth);
    return graph.reply(graph.asSingleItem());
  }

  Reply listing() {
    Parameters query =
        new Parameters(request, property -> true, Parameters.OPTIONS.toArray(String[]::new));
    List<Variant> matches = select(query);
    ItemGraph graph = graph(query, query.page(matches), query.depth);
    return graph.reply(graph.asListing().set("pagination", query.pagination(matches, baseUrl)));
  }

  Reply feed() {
    Parameters query =
        new Parameters(
            request, property -> true, "language", "elements", "excludeElements", "order");
    // The feed must yield every item, so its pages shrink rather than pass the cap.
    return continued(
        query,
        select(query),
        variant -> 1 + variant.components().size(),
        page -> {
          ItemGraph graph = graph(query, page, 0);
          return graph.reply(graph.asListing());
        });
  }

  Reply itemUsedIn(String codename) {
    StoredItem target = content.withCodename(codename);
    return usedIn(
        element ->
            References.items(element).contains(codename)
                || (target != null && References.hyperlinks(element).contains(target.id)));
  }

  Reply assetUsedIn(String codename) {
    return usedIn(
        element ->
            References.assetUrls(element).stream()
                .anyMatch(url -> Names.codename(Urls.fileName(url)).equals(codename)));
  }

  private Reply usedIn(Predicate<JsonNode> usesTarget) {
    Parameters query =
        new Parameters(
            request, property -> property.isSystem() && USED_IN_FILTERS.contains(property.name()));
    boolean anyLanguage = query.filtersBy("language");
    List<Variant> users =
        content.items().stream()
            .flatMap(item -> item.in(slot).values().stream())
            .filter(
                variant ->
                    anyLanguage || variant.language().equals(content.schema.defaultLanguage()))
            .filter(variant -> query.matches(variant) && variant.allElements().anyMatch(usesTarget))
            .toList();
    return continued(
        query,
        users,
        variant -> 0,
        page -> {
          ObjectNode body = Json.object();
          ArrayNode items = body.putArray("items");
          page.forEach(variant -> items.addObject().set("system", variant.summary()));
          return Reply.json(200, body);
        });
  }

  private Reply continued(
      Parameters query,
      List<Variant> all,
      Function<Variant, Integer> charge,
      Function<List<Variant>, Reply> render) {
    List<Variant> rest = query.token().map(token -> query.order.after(token, all)).orElse(all);
    List<Variant> page = new ArrayList<>();
    int total = 0;
    for (Variant variant : rest) {
      total += charge.apply(variant);
      if (page.size() == settings.pageSize() || (total > ItemGraph.MAX_ITEMS && !page.isEmpty())) {
        return render
            .apply(page)
            .with(Tokens.HEADER, query.order.tokenAfter(page.get(page.size() - 1)));
      }
      page.add(variant);
    }
    return render.apply(page);
  }

  private List<Variant> select(Parameters query) {
    List<String> languages = languages(query);
    List<Variant> matches = new ArrayList<>();
    for (StoredItem item : content.items()) {
      Variant variant = item.find(slot, languages);
      if (variant != null && query.matches(variant)) {
        matches.add(variant);
      }
    }
    return query.order.sort(matches);
  }

  private ItemGraph graph(Parameters query, List<Variant> topLevel, int depth) {
    List<String> chain = languages(query);
    ItemGraph graph =
        new ItemGraph(
            content,
            slot,
            query.projection(),
            parent -> settings.linkedItemsFallBack() ? chain : List.of(parent.language()));
    graph.add(topLevel, depth);
    return graph;
  }

  private List<String> languages(Parameters query) {
    return content.schema.fallbackChain(
        query.option("language").orElse(content.schema.defaultLanguage()));
  }
}
