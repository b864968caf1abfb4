package dev.deliverysdk.internal.mapping;

import dev.deliverysdk.content.ContentChange;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * The names of what a response can depend on, and which of them a change outdates. Instances
 * exchange these names, so they are part of a shared store's format.
 *
 * <p>News of a rename has only the new codename, and responses name links, types and taxonomy
 * groups by codename alone. So a change that may be a rename covers all that might hold the old
 * one. A change without an ID is an application's own, and its codename is taken at its word.
 */
public final class Tags {
  /** Every response has this one. */
  public static final String EVERYTHING = "all";

  /** Any response that holds or lists items. */
  public static final String ITEMS = "items";

  /** A listing that an item of any type could enter. */
  static final String OPEN_LISTING = "listing";

  /** A listing of certain types only. */
  static final String TYPED_LISTING = "typed-listing";

  /** It names an item by codename and lacks that item's ID. */
  static final String LINK_BY_CODENAME = "link-by-codename";

  /** It names an item by ID and lacks that item's codename. */
  static final String LINK_BY_ID = "link-by-id";

  /** It depends on an asset that it cannot identify, as asset elements have no IDs. */
  static final String UNNAMED_ASSET = "unnamed-asset";

  static final String ANY_ASSET = "any-asset";

  /** It depends on terms without saying of which group. */
  static final String UNNAMED_TAXONOMY = "unnamed-taxonomy";

  static final String ANY_TAXONOMY = "any-taxonomy";

  /** It depends on types without saying which. */
  static final String UNNAMED_TYPE = "unnamed-type";

  static final String LANGUAGES = "languages";

  private Tags() {}

  public static String id(String id) {
    return "id:" + id.toLowerCase(Locale.ROOT);
  }

  public static String item(String codename) {
    return "item:" + codename;
  }

  static String listing(String type) {
    return "listing:" + type;
  }

  static String type(String codename) {
    return "type:" + codename;
  }

  static String taxonomy(String codename) {
    return "taxonomy:" + codename;
  }

  /** Whether the tag names one item by its codename, or any one object by its ID. */
  public static boolean isItem(String tag) {
    return tag.startsWith("id:") || tag.startsWith("item:");
  }

  public static boolean isType(String tag) {
    return tag.startsWith("type:");
  }

  /** A response that has any of these tags must be fetched again. */
  public static Set<String> outdatedBy(Collection<? extends ContentChange> changes) {
    Set<String> tags = new HashSet<>();
    for (ContentChange change : changes) {
      if (!isDraft(change)) {
        addOutdated(change, tags);
      }
    }
    return tags;
  }

  /** A response that holds any of these has an item that was unpublished or deleted. */
  public static Set<String> withdrawnBy(Collection<? extends ContentChange> changes) {
    Set<String> tags = new HashSet<>();
    for (ContentChange change : changes) {
      if (change instanceof ContentChange.Item && change.isRemoval() && !isDraft(change)) {
        tags.add(item(change.codename()));
        addIf(!change.id().isEmpty(), id(change.id()), tags);
      }
    }
    return tags;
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
    addIf(hasId, id(change.id()), tags);
    if (change instanceof ContentChange.Item item) {
      String type = item.system().type();
      tags.addAll(
          List.of(item(codename), OPEN_LISTING, type.isEmpty() ? TYPED_LISTING : listing(type)));
      addIf(mayBeRename, LINK_BY_CODENAME, tags);
      addIf(!hasId, LINK_BY_ID, tags);
    } else if (change instanceof ContentChange.Type) {
      tags.addAll(List.of(type(codename), UNNAMED_TYPE, OPEN_LISTING, listing(codename)));
      addIf(mayBeRename, ITEMS, tags);
    } else if (change instanceof ContentChange.Taxonomy) {
      tags.addAll(List.of(taxonomy(codename), UNNAMED_TAXONOMY));
      addIf(mayBeRename, ANY_TAXONOMY, tags);
    } else if (change instanceof ContentChange.Asset) {
      // No response has a file that was only just uploaded.
      addIf(!isNew(change), hasId ? UNNAMED_ASSET : ANY_ASSET, tags);
    } else if (change instanceof ContentChange.Language) {
      tags.addAll(List.of(LANGUAGES, ITEMS));
    } else {
      tags.add(EVERYTHING);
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
