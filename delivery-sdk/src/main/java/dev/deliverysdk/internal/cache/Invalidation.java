package dev.deliverysdk.internal.cache;

import dev.deliverysdk.cache.store.SharedStore;
import dev.deliverysdk.content.ContentChange;
import dev.deliverysdk.internal.mapping.Tags;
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
      new Invalidation(Set.of(Tags.EVERYTHING), Set.of());
  public static final Invalidation WITHDRAW_ALL = withdrawing(Set.of(Tags.EVERYTHING));

  public static Invalidation of(Collection<? extends ContentChange> changes) {
    return new Invalidation(Tags.outdatedBy(changes), Tags.withdrawnBy(changes));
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
    return Tags.isItem(tag) || tag.equals(Tags.EVERYTHING);
  }
}
