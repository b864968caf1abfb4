package dev.deliverysdk.internal.cache;

import dev.deliverysdk.cache.store.SharedStore;
import dev.deliverysdk.content.ContentChange;
import dev.deliverysdk.internal.wire.TagNames;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;

/**
 * What some changes do to the cache.
 *
 * @param outdated an entry that has one of these tags must be fetched again
 * @param withdrawn an entry that holds what one of these tags names is never served again
 */
public record Invalidation(Set<String> outdated, Set<String> withdrawn) {
  public static final Invalidation OUTDATE_ALL =
      new Invalidation(Set.of(TagNames.EVERYTHING), Set.of());
  public static final Invalidation WITHDRAW_ALL = withdrawing(Set.of(TagNames.EVERYTHING));

  public static Invalidation of(Collection<? extends ContentChange> changes) {
    Set<String> outdated = new HashSet<>();
    Set<String> withdrawn = new HashSet<>();
    for (ContentChange change : changes) {
      for (String tag : change.tags()) {
        if (!TagNames.isBucket(tag)) {
          outdated.add(tag);
        }
        if (change instanceof ContentChange.Item && change.isRemoval() && namesOneObject(tag)) {
          withdrawn.add(tag);
        }
      }
    }
    return new Invalidation(outdated, withdrawn);
  }

  static Invalidation withdrawing(Set<String> tags) {
    return new Invalidation(tags, tags);
  }

  /** Reads tags as {@link SharedStore#KEPT} describes them. */
  static Invalidation ofStoreTags(Collection<String> tags) {
    Set<String> outdated = new HashSet<>(tags);
    Set<String> withdrawn = new HashSet<>();
    for (String tag : tags) {
      if (tag.startsWith(SharedStore.WITHDRAWN)) {
        withdrawn.add(tag.substring(SharedStore.WITHDRAWN.length()));
      } else if (canWithdraw(tag) && !outdated.contains(SharedStore.KEPT + tag)) {
        withdrawn.add(tag);
      }
    }
    outdated.removeIf(
        tag -> tag.startsWith(SharedStore.KEPT) || tag.startsWith(SharedStore.WITHDRAWN));
    return new Invalidation(outdated, withdrawn);
  }

  Set<String> toStoreTags() {
    Set<String> tags = new HashSet<>(outdated);
    withdrawn.forEach(tag -> tags.add(SharedStore.WITHDRAWN + tag));
    outdated.stream()
        .filter(tag -> canWithdraw(tag) && !withdrawn.contains(tag))
        .forEach(tag -> tags.add(SharedStore.KEPT + tag));
    return tags;
  }

  boolean isEmpty() {
    return outdated.isEmpty() && withdrawn.isEmpty();
  }

  private static boolean canWithdraw(String tag) {
    return namesOneObject(tag) || tag.equals(TagNames.EVERYTHING);
  }

  private static boolean namesOneObject(String tag) {
    return tag.startsWith(TagNames.id("")) || tag.startsWith(TagNames.item(""));
  }
}
