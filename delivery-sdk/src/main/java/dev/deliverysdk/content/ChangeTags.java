package dev.deliverysdk.content;

import dev.deliverysdk.internal.wire.TagNames;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Says which responses a change outdates, for the client's cache and for a CDN alike.
 *
 * <p>News of a rename has only the new codename, and responses name links, types and taxonomy
 * groups by codename alone. So a change that may be a rename covers all that might hold the old
 * one. A change without an ID is an application's own, and its codename is taken at its word.
 */
final class ChangeTags {
  private ChangeTags() {}

  static Set<String> of(ContentChange change) {
    Set<String> tags = new HashSet<>();
    if (!isDraft(change)) {
      addOutdated(change, tags);
    }
    return TagNames.forPurge(tags);
  }

  /** An item's metadata is shared by its draft and its published version. */
  private static boolean isDraft(ContentChange change) {
    return change instanceof ContentChange.Item
        && change.event().deliverySlot().orElse("").equals("preview")
        && !change.event().action().equals("metadata_changed");
  }

  private static boolean isNew(ContentChange change) {
    return change.event().action().equals("created");
  }

  private static void addOutdated(ContentChange change, Set<String> tags) {
    String codename = change.codename();
    boolean hasId = !change.id().isEmpty();
    boolean mayBeRename = hasId && !keepsCodename(change.event().action());
    addIf(hasId, TagNames.id(change.id()), tags);
    if (change instanceof ContentChange.Item item) {
      String type = item.system().type();
      tags.addAll(
          List.of(
              TagNames.item(codename),
              TagNames.OPEN_LISTING,
              type.isEmpty() ? TagNames.TYPED_LISTING : TagNames.listing(type)));
      addIf(mayBeRename, TagNames.LINK_BY_CODENAME, tags);
      addIf(!hasId, TagNames.LINK_BY_ID, tags);
    } else if (change instanceof ContentChange.Type) {
      tags.addAll(
          List.of(
              TagNames.type(codename),
              TagNames.UNNAMED_TYPE,
              TagNames.OPEN_LISTING,
              TagNames.listing(codename)));
      addIf(mayBeRename, TagNames.ITEMS, tags);
    } else if (change instanceof ContentChange.Taxonomy) {
      tags.addAll(List.of(TagNames.taxonomy(codename), TagNames.UNNAMED_TAXONOMY));
      addIf(mayBeRename, TagNames.ANY_TAXONOMY, tags);
    } else if (change instanceof ContentChange.Asset) {
      // No response has a file that was only just uploaded.
      addIf(!isNew(change), hasId ? TagNames.UNNAMED_ASSET : TagNames.ANY_ASSET, tags);
    } else if (change instanceof ContentChange.Language) {
      tags.addAll(List.of(TagNames.LANGUAGES, TagNames.ITEMS));
    } else {
      tags.add(TagNames.EVERYTHING);
    }
  }

  /** Sync's two actions are not among these, since it reports only the last of several changes. */
  private static boolean keepsCodename(String action) {
    return action.equals("published")
        || action.equals("unpublished")
        || action.equals("created")
        || action.startsWith("term");
  }

  private static void addIf(boolean condition, String tag, Set<String> tags) {
    if (condition) {
      tags.add(tag);
    }
  }
}
