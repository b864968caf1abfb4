package dev.deliverysdk.internal.mapping;

import dev.deliverysdk.content.Codename;
import dev.deliverysdk.content.ContentItem;
import dev.deliverysdk.content.Element;
import dev.deliverysdk.content.ItemSystem;
import dev.deliverysdk.content.RichText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How the elements of an item become one class's properties, worked out once. */
final class ModelPlan {
  private static final ClassCache<ModelPlan> PLANS = new ClassCache<>(ModelPlan::new);

  private final Class<?> type;
  private final String contentType;
  private final ModelClass modelClass;

  /** Null where the model takes the item's {@link ItemSystem}. */
  private final @Nullable ModelField[] fields;

  /** Where each element that the model uses goes in an item's array of elements. */
  private final Map<String, Integer> slots = new HashMap<>();

  private final List<Declaration> declarations;
  private final boolean keepsElementNames;

  private ModelPlan(Class<?> type) {
    this.type = type;
    this.contentType = Codenames.of(type, type.getSimpleName());
    this.modelClass = ModelClass.of(type);
    List<Property> properties = modelClass.properties();
    this.declarations = properties.stream().map(Declaration::of).toList();
    this.keepsElementNames = declarations.stream().anyMatch(Declaration::isElement);
    this.fields = new ModelField[properties.size()];
    for (int i = 0; i < fields.length; i++) {
      if (properties.get(i).type() != ItemSystem.class) {
        fields[i] =
            new ModelField(
                properties.get(i),
                codename -> slots.computeIfAbsent(codename, any -> slots.size()));
      }
    }
    ModelClass.noteModel(type);
  }

  static ModelPlan of(Class<?> type) {
    return PLANS.get(type);
  }

  /**
   * The plans of the classes that a model leads to. A faulty linked model should fail at once, but
   * a class without {@link Codename} may be meant for a custom element's JSON, and is passed over.
   */
  static List<ModelPlan> ofLinked(Set<Class<?>> types) {
    List<ModelPlan> plans = new ArrayList<>();
    for (Class<?> type : types) {
      try {
        if (Model.isConcrete(type)) {
          plans.add(of(type));
        }
      } catch (IllegalArgumentException fault) {
        if (type.isAnnotationPresent(Codename.class)) {
          throw fault;
        }
      }
    }
    return plans;
  }

  static void addByType(Map<String, ModelPlan> plans, ModelPlan plan) {
    ModelPlan other = plans.putIfAbsent(plan.contentType, plan);
    if (other != null && other.type != plan.type) {
      throw new IllegalArgumentException(
          "%s and %s are both models of content type \"%s\". Keep one of them."
              .formatted(other.type.getName(), plan.type.getName(), plan.contentType));
    }
  }

  Class<?> type() {
    return type;
  }

  /** Whether the model can show display names, which otherwise need not be decoded. */
  boolean keepsElementNames() {
    return keepsElementNames;
  }

  /** Whether the model gives a way to linked items that no declaration describes. */
  boolean mayShowAnyItem() {
    return keepsElementNames
        || declarations.stream().anyMatch(declared -> declared.valueType() == RichText.class);
  }

  boolean hasSingleLinks() {
    return declarations.stream().anyMatch(declared -> declared.isLink() && declared.isSingular());
  }

  Map<String, Integer> slots() {
    return slots;
  }

  Draft draft(ContentItem item, Binder binder) {
    @Nullable Element[] elements = new Element[slots.size()];
    slots.forEach((codename, slot) -> elements[slot] = item.elements().get(codename));
    return draft(item.system(), elements, binder);
  }

  /** Starts a model from an item's elements, laid out by {@link #slots()}. */
  Draft draft(ItemSystem system, @Nullable Element[] elements, Binder binder) {
    return new Draft(system, elements, binder);
  }

  /** A model's arguments but for its links, whose targets may not have been read yet. */
  final class Draft {
    private final ItemSystem system;
    private final @Nullable Element[] elements;
    private final @Nullable Object[] arguments = new Object[fields.length];

    private Draft(ItemSystem system, @Nullable Element[] elements, Binder binder) {
      this.system = system;
      this.elements = elements;
      fill(false, binder);
    }

    Object construct(Binder binder) {
      fill(true, binder);
      return modelClass.newInstance(arguments, system);
    }

    private void fill(boolean links, Binder binder) {
      for (int i = 0; i < fields.length; i++) {
        ModelField field = fields[i];
        if (field == null) {
          arguments[i] = system;
        } else if (field.isLink() == links) {
          arguments[i] = field.valueFrom(elements, system, binder);
        }
      }
    }
  }
}
