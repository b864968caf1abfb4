package dev.deliverysdk.internal.mapping;

import dev.deliverysdk.DeliveryMappingException;
import dev.deliverysdk.content.ContentItem;
import dev.deliverysdk.content.ItemSystem;
import dev.deliverysdk.content.LinkedItems;
import dev.deliverysdk.content.SkippedItem;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Builds the models of one response, each linked item once. Links that may cycle are filled in from
 * a queue after their owners exist, so deep content needs no deep stack, and every misfit is found
 * before the caller sees a result. Not thread-safe; what it returns is.
 */
final class Binder {
  private enum Unbuilt {
    UNDER_CONSTRUCTION,
    UNFIT
  }

  private final ResponseItems responseItems;
  private final Map<Model<?>, IdentityHashMap<ContentItem, Object>> built = new HashMap<>();
  private final Queue<LazyLinks<?>> unresolved = new ArrayDeque<>();
  private final Map<String, SkippedItem> skipped = new LinkedHashMap<>();

  Binder(ResponseItems responseItems) {
    this.responseItems = responseItems;
  }

  Mapping mapping() {
    return responseItems.mapping();
  }

  Projection projection() {
    return responseItems.projection();
  }

  /** Maps an item that was asked for, and so must fit. */
  <T> T bind(ContentItem item, Model<T> model) {
    return finish(build(item, model), model);
  }

  /** Fills in the links of an item that was asked for, and of all that it links to. */
  <T> T finish(Object value, Model<T> model) {
    while (!unresolved.isEmpty()) {
      unresolved.remove().resolve();
    }
    return model.type().cast(value);
  }

  /** Maps a linked item, or returns null if it is skipped. */
  @Nullable Object bindLinked(ContentItem item, Model<?> model) {
    IdentityHashMap<ContentItem, Object> known =
        built.computeIfAbsent(model, any -> new IdentityHashMap<>());
    Object value = known.putIfAbsent(item, Unbuilt.UNDER_CONSTRUCTION);
    if (value == Unbuilt.UNDER_CONSTRUCTION) {
      throw new DeliveryMappingException(
          "Cannot map item \"%s\" to %s: a constructor reads or copies links that form a cycle. Keep the list as it is given; it is immutable."
              .formatted(item.system().codename(), model),
          null);
    }
    if (value == null) {
      try {
        value = build(item, model);
      } catch (DeliveryMappingException misfit) {
        skipOrThrow(item.system(), model, misfit);
        value = Unbuilt.UNFIT;
      }
      known.put(item, value);
    }
    return value == Unbuilt.UNFIT ? null : value;
  }

  private Object build(ContentItem item, Model<?> model) {
    if (model.fitsAll() && model.planFor(item.system().type(), mapping()) == null) {
      return item;
    }
    return requirePlan(item.system(), model).draft(item, this).construct(this);
  }

  ModelPlan requirePlan(ItemSystem item, Model<?> model) {
    ModelPlan plan = model.planFor(item.type(), mapping());
    if (plan == null) {
      throw new DeliveryMappingException(
          "Cannot map item \"%s\" to %s: its type is \"%s\". Use a model with @Codename(\"%3$s\"), or ContentItem."
              .formatted(item.codename(), model, item.type()),
          null);
    }
    return plan;
  }

  <T> LinkedItems<T> later(LazyLinks<T> links) {
    unresolved.add(links);
    return links;
  }

  /** Skips an item if the query asks for that. */
  void skipOrThrow(ItemSystem item, Model<?> model, DeliveryMappingException misfit) {
    if (!mapping().skipsUnfit()) {
      throw misfit;
    }
    skipAndLog(item, model, misfit);
  }

  /** A stream and an Optional show no report of what was skipped, so this logs as well. */
  void skipAndLog(ItemSystem item, Model<?> model, DeliveryMappingException misfit) {
    String reason = String.valueOf(misfit.getMessage());
    skip(item, reason);
    mapping().logOnce(model, item.type(), () -> "skipping unfit items, first this one. " + reason);
  }

  void skip(ItemSystem item, String reason) {
    skipped.putIfAbsent(item.codename(), new SkippedItem(item, reason));
  }

  List<SkippedItem> skipped() {
    return List.copyOf(skipped.values());
  }
}
