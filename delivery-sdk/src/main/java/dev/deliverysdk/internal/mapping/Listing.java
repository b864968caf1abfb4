package dev.deliverysdk.internal.mapping;

import dev.deliverysdk.DeliveryMappingException;
import dev.deliverysdk.content.SkippedItem;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What one response holds. A response for one object is a listing of one.
 *
 * @param continuation the token for the next page, on endpoints that page by token
 * @param skipped the items that were left out as unfit, linked ones too
 */
public record Listing<T>(
    List<Entry<T>> entries,
    Pagination pagination,
    Optional<String> continuation,
    List<SkippedItem> skipped) {
  /**
   * One position in the listing.
   *
   * @param codename empty unless it is an item
   * @param value null if the item was left out
   */
  public record Entry<T>(String codename, @Nullable T value) {}

  public List<T> items() {
    List<T> items = new ArrayList<>(entries.size());
    for (Entry<T> entry : entries) {
      T value = entry.value();
      if (value != null) {
        items.add(value);
      }
    }
    return ResultItems.copyOf(items);
  }

  /** Why a response for one item has none. */
  public DeliveryMappingException misfit() {
    return new DeliveryMappingException(skipped.get(0).reason(), null);
  }

  /** At most {@code limit} entries after the first {@code skip}. */
  public Listing<T> cut(int skip, int limit) {
    List<Entry<T>> kept = entries.stream().skip(skip).limit(limit).toList();
    Set<String> cutOff = new HashSet<>();
    entries.forEach(entry -> cutOff.add(entry.codename()));
    kept.forEach(entry -> cutOff.remove(entry.codename()));
    return new Listing<>(
        kept,
        pagination,
        continuation,
        skipped.stream().filter(item -> !cutOff.contains(item.system().codename())).toList());
  }
}
