package dev.deliverysdk.internal.mapping;

import dev.deliverysdk.internal.wire.Pair;
import dev.deliverysdk.internal.wire.Request;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Turns what a request asks for, and what its response holds or names, into {@link Tags}. */
final class DependencyCollector {
  /** These match by linked items, terms or assets, which change without their owner changing. */
  private static final Pattern REFERENCE_FILTER =
      Pattern.compile("elements\\..*\\[(contains|any|all|empty|nempty)]");

  /** A short string takes far more room as an object than as JSON, and links are short strings. */
  private static final int HEAP_BYTES_PER_VALUE = 32;

  private static final int HEAP_BYTES_PER_TAG = 80;

  private final Set<String> tags = new HashSet<>();
  private final Set<String> heldIds = new HashSet<>();
  private final Set<String> heldCodenames = new HashSet<>();
  private final Set<String> linkedCodenames = new HashSet<>();
  private final Set<String> hyperlinkedIds = new HashSet<>();
  private final Set<String> describedIds = new HashSet<>();
  private final Set<String> types = new HashSet<>();
  private long decodedBytes;

  DependencyCollector(Request request) {
    tags.add(Tags.EVERYTHING);
    tags.addAll(
        switch (request.endpoint()) {
          case ITEM -> List.of(Tags.ITEMS, Tags.item(request.codenames().get(0)));
          case ITEMS, ITEMS_FEED -> List.of(Tags.ITEMS);
          case ITEM_USED_IN -> List.of(Tags.ITEMS, Tags.OPEN_LISTING);
          case ASSET_USED_IN ->
              List.of(Tags.ITEMS, Tags.OPEN_LISTING, Tags.UNNAMED_ASSET, Tags.ANY_ASSET);
          case TYPE -> List.of(Tags.type(request.codenames().get(0)));
          case TYPE_ELEMENT, TYPES -> List.of(Tags.UNNAMED_TYPE, Tags.ANY_TAXONOMY);
          case TAXONOMY -> List.of(Tags.taxonomy(request.codenames().get(0)));
          case TAXONOMIES -> List.of(Tags.UNNAMED_TAXONOMY);
          case LANGUAGES -> List.of(Tags.LANGUAGES);
          case SYNC_INIT, SYNC -> List.of();
        });
    if (tags.contains(Tags.ITEMS) && request.codenames().isEmpty()) {
      listing(request);
    }
  }

  void heldId(String id) {
    heldIds.add(id);
  }

  void heldCodename(String codename) {
    heldCodenames.add(codename);
  }

  /** The type of an item that is held or hyperlinked. */
  void type(String codename) {
    types.add(codename);
  }

  /** The ID of the type or the taxonomy group that the response describes. */
  void definition(String id) {
    tags.add(Tags.id(id));
  }

  /** An item that is named, whether or not it came along. */
  void link(String codename) {
    linkedCodenames.add(codename);
  }

  /** A hyperlink in markup, which is all that is left of one to an unpublished item. */
  void hyperlink(String id) {
    hyperlinkedIds.add(id);
  }

  void hyperlinkTarget(String id, String codename) {
    hyperlinkedIds.add(id);
    describedIds.add(id);
    tags.add(Tags.item(codename));
  }

  void asset(String id) {
    Collections.addAll(tags, Tags.id(id), Tags.ANY_ASSET);
  }

  void assetWithoutId() {
    Collections.addAll(tags, Tags.UNNAMED_ASSET, Tags.ANY_ASSET);
  }

  void taxonomy(String codename) {
    Collections.addAll(tags, Tags.taxonomy(codename), Tags.ANY_TAXONOMY);
  }

  void size(long unzippedBytes, long decodedValues) {
    decodedBytes = unzippedBytes + HEAP_BYTES_PER_VALUE * decodedValues;
  }

  Dependencies dependencies() {
    List<String> held = new ArrayList<>();
    heldIds.forEach(id -> held.add(Tags.id(id)));
    heldCodenames.forEach(codename -> held.add(Tags.item(codename)));
    tags.addAll(held);
    types.forEach(codename -> tags.add(Tags.type(codename)));
    hyperlinkedIds.forEach(id -> tags.add(Tags.id(id)));
    for (String codename : linkedCodenames) {
      if (!heldCodenames.contains(codename)) {
        Collections.addAll(tags, Tags.item(codename), Tags.LINK_BY_CODENAME);
      }
    }
    if (!describedIds.containsAll(hyperlinkedIds)) {
      tags.add(Tags.LINK_BY_ID);
    }
    return new Dependencies(
        List.of(tags.toArray(String[]::new)),
        List.copyOf(held),
        decodedBytes + (long) HEAP_BYTES_PER_TAG * tags.size());
  }

  /** Only items that a listing's filters let through can enter it. */
  private void listing(Request request) {
    List<String> allowedCodenames = allowed(request, "system.codename");
    List<String> allowedTypes = allowed(request, "system.type");
    if (!allowedCodenames.isEmpty()) {
      linkedCodenames.addAll(allowedCodenames);
      tags.add(Tags.UNNAMED_TYPE);
    } else if (!allowedTypes.isEmpty()) {
      allowedTypes.forEach(type -> tags.add(Tags.listing(type)));
      tags.add(Tags.TYPED_LISTING);
    } else {
      tags.add(Tags.OPEN_LISTING);
    }
    if (request.parameters().stream().map(Pair::name).anyMatch(REFERENCE_FILTER.asPredicate())) {
      Collections.addAll(tags, Tags.LINK_BY_CODENAME, Tags.UNNAMED_TAXONOMY);
      assetWithoutId();
    }
  }

  /** The values to which a filter confines a property, or none if there is no such filter. */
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
