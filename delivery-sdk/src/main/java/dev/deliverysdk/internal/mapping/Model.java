package dev.deliverysdk.internal.mapping;

import dev.deliverysdk.content.Asset;
import dev.deliverysdk.content.ContentItem;
import dev.deliverysdk.content.Element;
import dev.deliverysdk.content.ItemSystem;
import dev.deliverysdk.content.LinkedItems;
import dev.deliverysdk.content.Option;
import dev.deliverysdk.content.RichText;
import dev.deliverysdk.content.Term;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A class that items can be mapped to: a record, a sealed interface of records, {@link
 * ContentItem}, or an open type such as {@code Object}, which stands for the registered models.
 */
public final class Model<T> {
  private static final ClassValue<Model<?>> MODELS =
      new ClassValue<>() {
        @Override
        protected Model<?> computeValue(Class<?> type) {
          return new Model<>(type);
        }
      };

  /** Our own records and interfaces, which hold an element's value and not an item. */
  private static final List<Class<?>> VALUES =
      List.of(
          Asset.class,
          Element.class,
          ItemSystem.class,
          LinkedItems.class,
          Option.class,
          RichText.class,
          Term.class);

  private final Class<T> type;
  private final Map<String, RecordPlan> plans = new LinkedHashMap<>();
  private final @Nullable RecordPlan soleRecord;
  private final Optional<String> ownElements;
  private final Optional<String> elementsWithLinks;

  private Model(Class<T> type) {
    if (!canBe(type)) {
      throw new IllegalArgumentException(
          type.getName()
              + " cannot be a model. Use a record, a sealed interface of records, or ContentItem.");
    }
    this.type = type;
    recordsOf(type).forEach(record -> RecordPlan.addByType(plans, RecordPlan.of(record)));
    Set<Class<?>> reachable = LinkGraph.reachable(type, link -> true);
    // A faulty linked model should fail at once, and not when an editor first uses it.
    reachable.stream().filter(Class::isRecord).forEach(RecordPlan::of);
    this.ownElements = Projection.usedBy(LinkGraph.reachable(type, link -> false));
    this.elementsWithLinks =
        reachable.stream().anyMatch(Projection::mayShowAnyItem)
            ? Optional.empty()
            : Projection.usedBy(reachable);
    this.soleRecord = type.isRecord() ? RecordPlan.of(type) : null;
  }

  /**
   * The model for a class, which is worked out once.
   *
   * @throws IllegalArgumentException if the class, or one that it links to, cannot be a model
   */
  @SuppressWarnings("unchecked") // Each model is stored under its own class.
  public static <T> Model<T> of(Class<T> type) {
    return (Model<T>) MODELS.get(type);
  }

  /** Whether items of any content type fit. */
  public boolean fitsAll() {
    return type.isAssignableFrom(ContentItem.class);
  }

  /** The content types of this model's own records, in the order declared; none if it is open. */
  public Set<String> contentTypes() {
    return Collections.unmodifiableSet(plans.keySet());
  }

  /** The elements to ask for where no linked item is delivered; empty for all. */
  public Optional<String> ownElements() {
    return ownElements;
  }

  /**
   * The elements to ask for, given that a projection applies to linked items too; empty for all.
   */
  public Optional<String> elementsWithLinks() {
    return elementsWithLinks;
  }

  @Override
  public String toString() {
    return type.getSimpleName();
  }

  Class<T> type() {
    return type;
  }

  Map<String, RecordPlan> plans() {
    return plans;
  }

  /** The plan for every item that fits, if it is known before the item's type is. */
  @Nullable RecordPlan soleRecord() {
    return soleRecord;
  }

  @Nullable RecordPlan planFor(String contentType, Mapping mapping) {
    if (!plans.isEmpty()) {
      return plans.get(contentType);
    }
    RecordPlan registered = type == ContentItem.class ? null : mapping.registered(contentType);
    return registered != null && type.isAssignableFrom(registered.type()) ? registered : null;
  }

  static boolean canBe(Class<?> type) {
    boolean isValue =
        type.getName().startsWith("java.")
            || VALUES.stream().anyMatch(value -> value.isAssignableFrom(type));
    return type == Object.class || (!isValue && (type.isRecord() || type.isInterface()));
  }

  /** Whether the records behind a type depend on what a client has registered. */
  static boolean isOpen(Class<?> type) {
    return !type.isRecord() && !type.isSealed();
  }

  static List<Class<?>> recordsOf(Class<?> type) {
    if (isOpen(type)) {
      return List.of();
    }
    if (type.isRecord()) {
      return List.of(type);
    }
    List<Class<?>> records = new ArrayList<>();
    for (Class<?> permitted : type.getPermittedSubclasses()) {
      if (isOpen(permitted)) {
        throw new IllegalArgumentException(
            type.getName() + " permits " + permitted.getName() + ", which is not a record.");
      }
      records.addAll(recordsOf(permitted));
    }
    return records;
  }
}
