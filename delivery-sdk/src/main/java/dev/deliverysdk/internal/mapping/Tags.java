package dev.deliverysdk.internal.mapping;

import static java.util.stream.Collectors.toSet;

import dev.deliverysdk.content.ContentChange;
import dev.deliverysdk.internal.wire.TagNames;
import java.util.Collection;
import java.util.Set;

/** What changes mean for a cache whose entries have {@link Dependencies}. */
public final class Tags {
  public static final String EVERYTHING = TagNames.EVERYTHING;
  public static final String ITEMS = TagNames.ITEMS;

  private Tags() {}

  /** Whether the tag names one item by its codename, or any one object by its ID. */
  public static boolean isItem(String tag) {
    return tag.startsWith(TagNames.id("")) || tag.startsWith(TagNames.item(""));
  }

  public static boolean isType(String tag) {
    return tag.startsWith(TagNames.type(""));
  }

  /** A response that has any of these tags must be fetched again. */
  public static Set<String> outdatedBy(Collection<? extends ContentChange> changes) {
    return changes.stream()
        .flatMap(change -> change.tags().stream())
        .filter(tag -> !TagNames.isBucket(tag))
        .collect(toSet());
  }

  /** A response that holds any of these has an item that was unpublished or deleted. */
  public static Set<String> withdrawnBy(Collection<? extends ContentChange> changes) {
    return changes.stream()
        .filter(change -> change instanceof ContentChange.Item && change.isRemoval())
        .flatMap(change -> change.tags().stream())
        .filter(Tags::isItem)
        .collect(toSet());
  }
}
