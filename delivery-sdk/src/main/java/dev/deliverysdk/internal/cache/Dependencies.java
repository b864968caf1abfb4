package dev.deliverysdk.internal.cache;

import dev.deliverysdk.internal.wire.Body;
import dev.deliverysdk.internal.wire.Pair;
import dev.deliverysdk.internal.wire.Request;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * What a response depends on: what its body holds or names, and what could enter it.
 *
 * @param codenamesById of the items in the body
 * @param types of those items
 * @param bodyBytes the size of the body, unzipped
 */
record Dependencies(
    List<String> tags, Map<String, String> codenamesById, Set<String> types, long bodyBytes) {
  /** These match by linked items, terms or assets, which change without their owner changing. */
  private static final Pattern REFERENCE_FILTER =
      Pattern.compile("elements\\..*\\[(contains|any|all|empty|nempty)]");

  static Dependencies of(Request request, Body body) throws IOException {
    BodyScan scan = new BodyScan();
    scan.tags.add(Tags.EVERYTHING);
    scan.tags.addAll(ofEndpoint(request));
    if (scan.tags.contains(Tags.ITEMS)) {
      addFilters(request, scan);
    }
    long bodyBytes = body.read(scan::read);
    return new Dependencies(List.copyOf(scan.tags), scan.present, scan.types, bodyBytes);
  }

  private static Set<String> ofEndpoint(Request request) {
    return switch (request.endpoint()) {
      case ITEM -> Set.of(Tags.ITEMS, Tags.item(request.codenames().get(0)));
      case ITEMS, ITEMS_FEED -> Set.of(Tags.ITEMS);
      case ITEM_USED_IN -> Set.of(Tags.ITEMS, Tags.OPEN_LISTING);
      case ASSET_USED_IN ->
          Set.of(Tags.ITEMS, Tags.OPEN_LISTING, Tags.UNNAMED_ASSET, Tags.ANY_ASSET);
      case TYPE -> Set.of(Tags.type(request.codenames().get(0)));
      case TYPE_ELEMENT, TYPES -> Set.of(Tags.UNNAMED_TYPE, Tags.ANY_TAXONOMY);
      case TAXONOMY -> Set.of(Tags.taxonomy(request.codenames().get(0)));
      case TAXONOMIES -> Set.of(Tags.UNNAMED_TAXONOMY);
      case LANGUAGES -> Set.of(Tags.LANGUAGES);
      case SYNC_INIT, SYNC -> throw new IllegalArgumentException(request + " is never cached.");
    };
  }

  /** Only items that a listing's filters let through can enter it. */
  private static void addFilters(Request request, BodyScan scan) {
    if (!request.codenames().isEmpty()) {
      return;
    }
    List<String> codenames = allowed(request, "system.codename");
    List<String> types = allowed(request, "system.type");
    if (!codenames.isEmpty()) {
      scan.linked.addAll(codenames);
      scan.tags.add(Tags.UNNAMED_TYPE);
    } else if (!types.isEmpty()) {
      types.forEach(type -> scan.tags.add(Tags.listing(type)));
      scan.tags.add(Tags.TYPED_LISTING);
    } else {
      scan.tags.add(Tags.OPEN_LISTING);
    }
    if (request.parameters().stream().map(Pair::name).anyMatch(REFERENCE_FILTER.asPredicate())) {
      scan.tags.addAll(
          List.of(
              Tags.LINK_BY_CODENAME, Tags.UNNAMED_TAXONOMY, Tags.UNNAMED_ASSET, Tags.ANY_ASSET));
    }
  }

  /** The values to which a filter confines a property. None if there is no such filter. */
  private static List<String> allowed(Request request, String property) {
    for (String operator : List.of("", "[eq]", "[in]")) {
      String values = request.parameter(property + operator);
      if (values != null) {
        return List.of(values.split(",", -1));
      }
    }
    return List.of();
  }
}
