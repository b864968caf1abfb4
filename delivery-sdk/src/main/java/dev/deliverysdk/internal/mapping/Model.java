package dev.deliverysdk.internal.mapping;

import dev.deliverysdk.content.Asset;
import dev.deliverysdk.content.ContentItem;
import dev.deliverysdk.content.Element;
import dev.deliverysdk.content.ItemSystem;
import dev.deliverysdk.content.LinkedItems;
import dev.deliverysdk.content.Option;
import dev.deliverysdk.content.RichText;
import dev.deliverysdk.content.Term;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A type that items can be mapped to: a concrete class of the user's, a sealed type of such
 * classes, {@link ContentItem}, or an open type such as {@code Object}, which stands for the
 * registered models.
 */
public final class Model<T> {
  private static final ClassCache<Model<?>> MODELS = new ClassCache<>(Model::new);

  private static final ClassCache<Boolean> CAN_BE_CHANGED = new ClassCache<>(Model::canBeChanged);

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
  private final Map<String, ModelPlan> plans = new LinkedHashMap<>();
  private final @Nullable ModelPlan solePlan;
  private final Optional<String> ownElements;
  private final Optional<String> elementsWithLinks;
  private final boolean immutable;
  private final boolean usesRegistered;

  private Model(Class<T> type) {
    if (!canBe(type)) {
      throw new IllegalArgumentException(
          type.getName()
              + " cannot be a model. Use a record or class of your own, a sealed interface of those, or ContentItem.");
    }
    this.type = type;
    classesOf(type).forEach(each -> ModelPlan.addByType(plans, ModelPlan.of(each)));
    Set<Class<?>> reachable = LinkGraph.reachable(type, link -> true);
    this.ownElements = Projection.usedBy(LinkGraph.reachable(type, link -> false));
    this.elementsWithLinks =
        ModelPlan.ofLinked(reachable).stream().anyMatch(ModelPlan::mayShowAnyItem)
            ? Optional.empty()
            : Projection.usedBy(reachable);
    this.solePlan = isConcrete(type) ? ModelPlan.of(type) : null;
    this.immutable = !CAN_BE_CHANGED.get(type);
    this.usesRegistered =
        reachable.stream().anyMatch(each -> isOpen(each) && each != ContentItem.class);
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

  /** The content types of this model's own classes, in the order declared; none if it is open. */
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

  /** Whether two callers can be given the same instance, since neither could change it. */
  boolean isShareable(Mapping mapping) {
    return immutable && (!usesRegistered || mapping.hasOnlyImmutableModels());
  }

  boolean isImmutable() {
    return immutable;
  }

  Class<T> type() {
    return type;
  }

  Map<String, ModelPlan> plans() {
    return plans;
  }

  /** The plan for every item that fits, if it is known before the item's type is. */
  @Nullable ModelPlan solePlan() {
    return solePlan;
  }

  /** Whether items of this content type fit. */
  boolean fits(String contentType, Mapping mapping) {
    return fitsAll() || planFor(contentType, mapping) != null;
  }

  @Nullable ModelPlan planFor(String contentType, Mapping mapping) {
    if (!plans.isEmpty()) {
      return plans.get(contentType);
    }
    ModelPlan registered = type == ContentItem.class ? null : mapping.registered(contentType);
    return registered != null && type.isAssignableFrom(registered.type()) ? registered : null;
  }

  static boolean canBe(Class<?> type) {
    boolean isValue =
        isOfJdk(type)
            || type.isEnum()
            || type.isArray()
            || VALUES.stream().anyMatch(value -> value.isAssignableFrom(type));
    return type == Object.class || !isValue;
  }

  static boolean isOfJdk(Class<?> type) {
    return type.getPackageName().startsWith("java.");
  }

  /** Whether a type is a class of the user's that can have instances. */
  static boolean isConcrete(Class<?> type) {
    return type != Object.class && canBe(type) && !Modifier.isAbstract(type.getModifiers());
  }

  /** Whether the classes behind a type depend on what a client has registered. */
  static boolean isOpen(Class<?> type) {
    return !isConcrete(type) && !type.isSealed();
  }

  /** Whether an item, or anything that its class can hold, has a field that may be set again. */
  static boolean mayChange(Object item) {
    return !(item instanceof DeliveredItem) && CAN_BE_CHANGED.get(item.getClass());
  }

  private static boolean hasOnlyFinalFields(Class<?> type) {
    return Stream.<Class<?>>iterate(type, Objects::nonNull, Class::getSuperclass)
        .flatMap(each -> Stream.of(each.getDeclaredFields()))
        .allMatch(field -> (field.getModifiers() & (Modifier.FINAL | Modifier.STATIC)) != 0);
  }

  /** Follows more than links, since a custom element's JSON can hold beans in maps and sets. */
  private static boolean canBeChanged(Class<?> model) {
    Set<Type> seen = new HashSet<>();
    Queue<Type> queue = new ArrayDeque<>(List.of(model));
    while (!queue.isEmpty()) {
      Type type = queue.remove();
      if (type instanceof ParameterizedType generic) {
        queue.add(generic.getRawType());
        queue.addAll(List.of(generic.getActualTypeArguments()));
      } else if (type instanceof WildcardType wildcard) {
        queue.addAll(List.of(wildcard.getUpperBounds()));
      } else if (type instanceof Class<?> plain && seen.add(plain) && canBe(plain)) {
        if (!isConcrete(plain)) {
          queue.addAll(classesOf(plain));
        } else if (hasOnlyFinalFields(plain)) {
          ModelClass.of(plain).properties().forEach(property -> queue.add(property.type()));
        } else {
          return true;
        }
      }
    }
    return false;
  }

  static List<Class<?>> classesOf(Class<?> type) {
    if (isOpen(type)) {
      return List.of();
    }
    if (isConcrete(type)) {
      return List.of(type);
    }
    List<Class<?>> classes = new ArrayList<>();
    for (Class<?> permitted : type.getPermittedSubclasses()) {
      if (isOpen(permitted)) {
        throw new IllegalArgumentException(
            type.getName() + " permits " + permitted.getName() + ", which cannot be constructed.");
      }
      classes.addAll(classesOf(permitted));
    }
    return classes;
  }
}
