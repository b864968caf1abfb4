package dev.deliverysdk.testkit;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * An item's identity and its variants by language. It outlives deletion, as references to it do.
 */
final class StoredItem {
  final String id;
  final Map<String, Variant> published = new TreeMap<>();
  final Map<String, Variant> latest = new TreeMap<>();

  StoredItem(String id) {
    this.id = id;
  }

  Map<String, Variant> in(Slot slot) {
    return slot == Slot.PUBLISHED ? published : latest;
  }

  /** The variant in the first of these languages that has one. */
  @Nullable Variant find(Slot slot, List<String> languages) {
    for (String language : languages) {
      Variant variant = in(slot).get(language);
      if (variant != null) {
        return variant;
      }
    }
    return null;
  }
}
