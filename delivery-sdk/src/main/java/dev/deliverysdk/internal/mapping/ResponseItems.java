package dev.deliverysdk.internal.mapping;

import static java.util.Objects.requireNonNullElseGet;

import dev.deliverysdk.content.ContentItem;
import dev.deliverysdk.content.LinkedItems;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * What the items of one response share: the items that they may link to, and the rules for mapping
 * them. Filled while the response is read, and thread-safe afterwards.
 */
final class ResponseItems {
  private final Mapping mapping;
  private final Projection projection;
  private final AtomicReference<@Nullable Binder> idleBinder = new AtomicReference<>();
  private Map<String, ContentItem> byCodename = Map.of();

  ResponseItems(Mapping mapping, Projection projection) {
    this.mapping = mapping;
    this.projection = projection;
  }

  Mapping mapping() {
    return mapping;
  }

  Projection projection() {
    return projection;
  }

  void fill(Map<String, ContentItem> byCodename) {
    this.byCodename = byCodename;
  }

  /**
   * Maps one item on demand. Linked records are kept for the next, or mapping each item of a
   * densely linked response would take quadratic time. A binder that is in use or has failed is not
   * shared.
   */
  <T> T bind(ContentItem item, Model<T> model) {
    Binder binder = requireNonNullElseGet(idleBinder.getAndSet(null), () -> new Binder(this));
    T record = binder.bind(item, model);
    idleBinder.set(binder);
    return record;
  }

  /** Links that are looked up later, since linked items come last in a response. */
  LinkedItems<ContentItem> links(List<String> codenames) {
    return codenames.isEmpty()
        ? LinkedItems.empty()
        : new LazyLinks<>(codenames, () -> find(codenames));
  }

  private LazyLinks.Found<ContentItem> find(List<String> codenames) {
    List<ContentItem> present = new ArrayList<>(codenames.size());
    List<String> missing = new ArrayList<>(0);
    for (String codename : codenames) {
      ContentItem item = byCodename.get(codename);
      if (item == null) {
        missing.add(codename);
      } else {
        present.add(item);
      }
    }
    return new LazyLinks.Found<>(present, missing.isEmpty() ? List.of() : List.copyOf(missing));
  }
}
