package dev.deliverysdk.internal.mapping;

import dev.deliverysdk.DeliveryMappingException;
import dev.deliverysdk.content.ContentItem;
import dev.deliverysdk.content.ItemSystem;
import dev.deliverysdk.content.LinkedItems;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Builds the records of one response, each linked item once. Links that may cycle are filled in
 * from a queue after their owners exist, so deep content needs no deep stack, and every misfit is
 * found before the caller sees a result. Not thread-safe; what it returns is.
 */
final class Binder {
  private static final Object UNDER_CONSTRUCTION = new Object();

  private final ResponseItems responseItems;
  private final Map<Model<?>, IdentityHashMap<ContentItem, Object>> built = new HashMap<>();
  private final Queue<LazyLinks<?>> unresolved = new ArrayDeque<>();
  private final Set<RecordField> absent = new HashSet<>();

  Binder(ResponseItems responseItems) {
    this.responseItems = responseItems;
  }

  Mapping mapping() {
    return responseItems.mapping();
  }

  /** Maps an item that was asked for, and so must fit. */
  <T> T bind(ContentItem item, Model<T> model) {
    if (model.fitsAll() && model.planFor(item.system().type(), mapping()) == null) {
      return model.type().cast(item);
    }
    return finish(requirePlan(item.system(), model).draft(item, this), model);
  }

  RecordPlan requirePlan(ItemSystem item, Model<?> model) {
    RecordPlan plan = model.planFor(item.type(), mapping());
    if (plan == null) {
      throw new DeliveryMappingException(
          "Cannot map item \"%s\" to %s: its type is \"%s\". Use a record with @Codename(\"%3$s\"), or ContentItem."
              .formatted(item.codename(), model, item.type()),
          null);
    }
    return plan;
  }

  /** Builds the record of an item that was asked for, and all that it links to. */
  <T> T finish(RecordPlan.Draft draft, Model<T> model) {
    Object record = draft.construct(this);
    while (!unresolved.isEmpty()) {
      unresolved.remove().resolve();
    }
    return model.type().cast(record);
  }

  /**
   * Maps linked items in order, and hands those that the model has no record for to {@code unfit}.
   */
  List<Object> bindLinked(List<ContentItem> items, Model<?> model, Consumer<ItemSystem> unfit) {
    IdentityHashMap<ContentItem, Object> known =
        built.computeIfAbsent(model, unused -> new IdentityHashMap<>());
    List<Object> bound = new ArrayList<>(items.size());
    for (ContentItem item : items) {
      Object value = known.get(item);
      if (value == UNDER_CONSTRUCTION) {
        throw new DeliveryMappingException(
            "Cannot map item \"%s\" to %s: a constructor reads or copies links that form a cycle. Keep the list as it is given; it is immutable."
                .formatted(item.system().codename(), model),
            null);
      }
      if (value == null) {
        known.put(item, UNDER_CONSTRUCTION);
        value = build(item, model);
        known.put(item, value);
      }
      if (value == null) {
        unfit.accept(item.system());
      } else {
        bound.add(value);
      }
    }
    return bound;
  }

  private @Nullable Object build(ContentItem item, Model<?> model) {
    RecordPlan plan = model.planFor(item.system().type(), mapping());
    if (plan == null) {
      return model.fitsAll() ? item : null;
    }
    return plan.draft(item, this).construct(this);
  }

  LinkedItems<?> later(LazyLinks<?> links) {
    unresolved.add(links);
    return links;
  }

  void reportAbsent(RecordField component, ItemSystem item) {
    if (absent.add(component) && !responseItems.projection().removes(component.codename())) {
      mapping()
          .reportDrift(
              component,
              "",
              () ->
                  "there is no "
                      + component.describe(item)
                      + ". Check its codename, and name it with @Codename if it differs.");
    }
  }
}
