package dev.deliverysdk.internal.mapping;

import dev.deliverysdk.internal.wire.Pair;
import dev.deliverysdk.internal.wire.Request;
import dev.deliverysdk.internal.wire.TagNames;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Turns what a request asks for, and what its response holds or names, into {@link TagNames}. */
final class DependencyCollector {
  /** These match by linked items, terms or assets, which change without their owner changing. */
  private static final Pattern REFERENCE_FILTER =
      Pattern.compile("elements\\..*\\[(contains|any|all|empty|nempty)]");

  /** A short string takes far more room as an object than as JSON, and links are short strings. */
  private static final int HEAP_BYTES_PER_VALUE = 32;

  private static final int HEAP_BYTES_PER_TAG = 80;

  private final Set<String> tags = new HashSet<>();
  private final List<String> held = new ArrayList<>();
  private final List<String> heldCodenames = new ArrayList<>();
  private final Set<String> linkedCodenames = new HashSet<>();
  private final Set<String> hyperlinkedCodenames = new HashSet<>();
  private final Set<String> describedIds = new HashSet<>();
  private final Set<String> undescribedIds = new HashSet<>();
  private final Set<String> types = new HashSet<>();
  private final Set<String> taxonomies = new HashSet<>();
  private long decodedBytes;

  DependencyCollector(Request request) {
    tags.add(TagNames.EVERYTHING);
    tags.addAll(
        switch (request.endpoint()) {
          case ITEM -> List.of(TagNames.ITEMS, TagNames.item(request.codenames().get(0)));
          case ITEMS, ITEMS_FEED -> List.of(TagNames.ITEMS);
          case ITEM_USED_IN -> List.of(TagNames.ITEMS, TagNames.OPEN_LISTING);
          case ASSET_USED_IN ->
              List.of(
                  TagNames.ITEMS,
                  TagNames.OPEN_LISTING,
                  TagNames.UNNAMED_ASSET,
                  TagNames.ANY_ASSET);
          case TYPE -> List.of(TagNames.type(request.codenames().get(0)));
          case TYPE_ELEMENT, TYPES -> List.of(TagNames.UNNAMED_TYPE, TagNames.ANY_TAXONOMY);
          case TAXONOMY -> List.of(TagNames.taxonomy(request.codenames().get(0)));
          case TAXONOMIES -> List.of(TagNames.UNNAMED_TAXONOMY);
          case LANGUAGES -> List.of(TagNames.LANGUAGES);
          case SYNC_INIT, SYNC -> List.of();
        });
    if (tags.contains(TagNames.ITEMS) && request.codenames().isEmpty()) {
      listing(request);
    }
  }

  void heldId(String id) {
    held.add(TagNames.id(id));
  }

  void heldCodename(String codename) {
    held.add(TagNames.item(codename));
    heldCodenames.add(codename);
  }

  /** The type of an item that is held or hyperlinked. */
  void type(String codename) {
    types.add(codename);
  }

  /** The ID of the type or the taxonomy group that the response describes. */
  void definition(String id) {
    tags.add(TagNames.id(id));
  }

  /** An item that is named, whether or not it came along. */
  void link(String codename) {
    linkedCodenames.add(codename);
  }

  /** A hyperlink in markup, which is all that is left of one to an unpublished item. */
  void hyperlink(String id) {
    if (!describedIds.contains(id)) {
      undescribedIds.add(id);
    }
  }

  void hyperlinkTarget(String id, String codename) {
    describedIds.add(id);
    hyperlinkedCodenames.add(codename);
  }

  void asset(String id) {
    Collections.addAll(tags, TagNames.id(id), TagNames.ANY_ASSET);
  }

  void assetWithoutId() {
    Collections.addAll(tags, TagNames.UNNAMED_ASSET, TagNames.ANY_ASSET);
  }

  void taxonomy(String codename) {
    if (taxonomies.add(codename)) {
      Collections.addAll(tags, TagNames.taxonomy(codename), TagNames.ANY_TAXONOMY);
    }
  }

  void size(long unzippedBytes, long decodedValues) {
    decodedBytes = unzippedBytes + HEAP_BYTES_PER_VALUE * decodedValues;
  }

  Dependencies dependencies() {
    // A tag may come twice, which is cheaper than hashing the thousands that a large response has.
    List<String> all = new ArrayList<>(tags);
    all.addAll(held);
    heldCodenames.forEach(linkedCodenames::remove);
    if (!linkedCodenames.isEmpty()) {
      all.add(TagNames.LINK_BY_CODENAME);
    }
    undescribedIds.removeAll(describedIds);
    if (!undescribedIds.isEmpty()) {
      all.add(TagNames.LINK_BY_ID);
    }
    linkedCodenames.addAll(hyperlinkedCodenames);
    linkedCodenames.forEach(codename -> all.add(TagNames.item(codename)));
    describedIds.forEach(id -> all.add(TagNames.id(id)));
    undescribedIds.forEach(id -> all.add(TagNames.id(id)));
    types.forEach(codename -> all.add(TagNames.type(codename)));
    return new Dependencies(
        List.copyOf(all), List.copyOf(held), decodedBytes + (long) HEAP_BYTES_PER_TAG * all.size());
  }

  /** Only items that a listing's filters let through can enter it. */
  private void listing(Request request) {
    List<String> allowedCodenames = allowed(request, "system.codename");
    List<String> allowedTypes = allowed(request, "system.type");
    if (!allowedCodenames.isEmpty()) {
      linkedCodenames.addAll(allowedCodenames);
      tags.add(TagNames.UNNAMED_TYPE);
    } else if (!allowedTypes.isEmpty()) {
      allowedTypes.forEach(type -> tags.add(TagNames.listing(type)));
      tags.add(TagNames.TYPED_LISTING);
    } else {
      tags.add(TagNames.OPEN_LISTING);
    }
    if (request.parameters().stream().map(Pair::name).anyMatch(REFERENCE_FILTER.asPredicate())) {
      Collections.addAll(tags, TagNames.LINK_BY_CODENAME, TagNames.UNNAMED_TAXONOMY);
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
