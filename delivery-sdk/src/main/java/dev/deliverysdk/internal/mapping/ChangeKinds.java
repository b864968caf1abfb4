package dev.deliverysdk.internal.mapping;

import dev.deliverysdk.content.ContentChange;
import dev.deliverysdk.content.ContentChange.Event;
import dev.deliverysdk.content.ItemSystem;

/** The kinds of change, by the name of Sync's array or by a webhook's {@code object_type}. */
public final class ChangeKinds {
  private ChangeKinds() {}

  public static ContentChange change(String kind, Event event, ItemSystem of) {
    return switch (kind) {
      case "items", "content_item", "content_item_variant" -> new ContentChange.Item(event, of);
      case "types", "content_type" ->
          new ContentChange.Type(event, of.id(), of.name(), of.codename());
      case "taxonomies", "taxonomy" ->
          new ContentChange.Taxonomy(event, of.id(), of.name(), of.codename());
      case "languages", "language" ->
          new ContentChange.Language(event, of.id(), of.name(), of.codename());
      case "asset" -> new ContentChange.Asset(event, of.id(), of.name(), of.codename());
      default -> new ContentChange.Unknown(event, kind, of.id(), of.name(), of.codename());
    };
  }

  static boolean isKnown(String kind) {
    ItemSystem any = ContentChange.item("any").system();
    return !(change(kind, Event.CHANGED, any) instanceof ContentChange.Unknown);
  }
}
