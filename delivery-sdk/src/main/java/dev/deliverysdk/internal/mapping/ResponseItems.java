package dev.deliverysdk.internal.mapping;

import static java.util.Objects.requireNonNullElseGet;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import dev.deliverysdk.content.ContentItem;
import dev.deliverysdk.content.ItemSystem;
import dev.deliverysdk.content.LinkedItems;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * What the items of one response share: the items that they may link to, and the rules for mapping
 * them. Filled while the response is read, and thread-safe afterwards.
 */
@SuppressWarnings("serial") // It is stored as Stored.
final class ResponseItems implements Serializable {
  private final Mapping mapping;
  private final Projection projection;
  private final AtomicReference<@Nullable Binder> idleBinder = new AtomicReference<>();
  private final Set<String> contentTypes = new HashSet<>();
  private Map<String, DeliveredItem> byCodename = Map.of();

  /** That of the item that is being read, which owns the links that are read meanwhile. */
  private Origin reading;

  ResponseItems(Mapping mapping, Projection projection) {
    this.mapping = mapping;
    this.projection = projection;
    this.reading = new Origin(new Origin.Response(projection.depth()));
  }

  Mapping mapping() {
    return mapping;
  }

  Projection projection() {
    return projection;
  }

  /** Ends the reading of an item, whose JSON began at this {@link #offset}. */
  Origin finishItem(ItemSystem system, long start, JsonParser json) {
    return finishItem(system, offset(json) - start);
  }

  Origin finishItem(ItemSystem system, long bytes) {
    Origin origin = reading;
    origin.codename = system.codename();
    origin.bytes = bytes;
    origin.response.bytes += origin.bytes;
    contentTypes.add(system.type());
    reading = new Origin(origin.response);
    return origin;
  }

  static long offset(JsonParser json) {
    JsonLocation location = json.currentLocation();
    return Math.max(location.getByteOffset(), location.getCharOffset());
  }

  void fill(Map<String, DeliveredItem> byCodename) {
    this.byCodename = byCodename;
    int index = 0;
    for (DeliveredItem item : byCodename.values()) {
      item.origin().index = index++;
    }
  }

  /**
   * Maps one item on demand. Linked records are kept for the next, or mapping each item of a
   * densely linked response would take quadratic time. A binder that is in use, has failed or holds
   * beans is not shared.
   */
  <T> T bind(ContentItem item, Model<T> model) {
    Binder binder = requireNonNullElseGet(idleBinder.getAndSet(null), () -> new Binder(this));
    T record = binder.bind(item, model);
    if (model.isShareable(mapping)) {
      idleBinder.set(binder);
    }
    return record;
  }

  boolean holds(String codename) {
    return byCodename.containsKey(codename);
  }

  /** Links that are looked up later, since linked items come last in a response. */
  LinkedItems<ContentItem> links(List<String> codenames) {
    return codenames.isEmpty()
        ? LinkedItems.empty()
        : new LazyLinks<>(reading, codenames, () -> find(codenames));
  }

  private LazyLinks.Found<ContentItem> find(List<String> codenames) {
    List<ContentItem> present = new ArrayList<>(codenames.size());
    List<Origin> origins = new ArrayList<>(codenames.size());
    List<String> missing = new ArrayList<>(0);
    for (String codename : codenames) {
      DeliveredItem item = byCodename.get(codename);
      if (item == null) {
        missing.add(codename);
      } else {
        present.add(item);
        origins.add(item.origin());
      }
    }
    return new LazyLinks.Found<>(present, origins, List.copyOf(missing));
  }

  private Object writeReplace() {
    List<Class<?>> models = new ArrayList<>();
    for (String type : contentTypes) {
      ModelPlan plan = mapping.registered(type);
      if (plan != null) {
        models.add(plan.type());
      }
    }
    return new Stored(
        List.copyOf(contentTypes),
        models,
        mapping.isStrict(),
        projection.kept(),
        projection.dropped());
  }

  /**
   * What a deserialized item needs in order to map itself as it did before. Its links bring their
   * own items, and of the client's models only those that this response can use are stored.
   */
  private record Stored(
      List<String> contentTypes,
      List<Class<?>> models,
      boolean strict,
      @Nullable String kept,
      @Nullable String dropped)
      implements Serializable {
    private Object readResolve() {
      ResponseItems items =
          new ResponseItems(new Mapping(models, strict, null), new Projection(kept, dropped, 0));
      items.contentTypes.addAll(contentTypes);
      return items;
    }
  }
}
