package dev.deliverysdk.internal.mapping;

import dev.deliverysdk.DeliveryMappingException;
import dev.deliverysdk.content.ContentItem;
import dev.deliverysdk.content.ItemSystem;
import dev.deliverysdk.content.LinkedItems;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Builds the records of one response, each linked item once. Links that may cycle are filled in
 * from a queue after their owners exist, so deep content needs no deep stack, and every misfit is
 * found before the caller sees a result. Not thread-safe; what it returns is.
 */
final class Binder {
  private static final Object UNDER_CONSTRUCTION = new Object();

  private final Neighbours neighbours;
  private final Map<RecordPlan, Map<String, Object>> built = new HashMap<>();
  private final Queue<LazyLinks<?>> unresolved = new ArrayDeque<>();
  private final Set<Component> absent = new HashSet<>();

  Binder(Neighbours neighbours) {
    this.neighbours = neighbours;
  }

  Mapping mapping() {
    return neighbours.mapping();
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

  /** Maps a linked item, or returns null if the model has no record for its type. */
  @Nullable Object bindLinked(ContentItem item, Model<?> model) {
    ItemSystem system = item.system();
    RecordPlan plan = model.planFor(system.type(), mapping());
    if (plan == null) {
      return model.fitsAll() ? item : null;
    }
    Map<String, Object> records = built.computeIfAbsent(plan, unused -> new HashMap<>());
    Object record = records.putIfAbsent(system.codename(), UNDER_CONSTRUCTION);
    if (record == UNDER_CONSTRUCTION) {
      throw new DeliveryMappingException(
          "Cannot map item \"%s\" to %s: a constructor reads or copies links that form a cycle. Keep the list as it is given; it is immutable."
              .formatted(system.codename(), plan.type().getSimpleName()),
          null);
    }
    if (record == null) {
      record = plan.draft(item, this).construct(this);
      records.put(system.codename(), record);
    }
    return record;
  }

  LinkedItems<?> later(LazyLinks<?> links) {
    unresolved.add(links);
    return links;
  }

  void reportAbsent(Component component, ItemSystem item) {
    if (absent.add(component) && !neighbours.projection().removes(component.codename())) {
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
