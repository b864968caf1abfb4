package dev.deliverysdk.internal.mapping;

import dev.deliverysdk.DeliveryMappingException;
import dev.deliverysdk.content.ContentItem;
import dev.deliverysdk.content.Element;
import dev.deliverysdk.content.ItemSystem;
import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** All that reflection has to say about one record class, gathered once. */
final class RecordPlan {
  private static final ClassValue<RecordPlan> PLANS =
      new ClassValue<>() {
        @Override
        protected RecordPlan computeValue(Class<?> type) {
          return new RecordPlan(type);
        }
      };

  private final Class<?> type;
  private final String contentType;
  private final Constructor<?> constructor;

  /** Null where the record takes the item's {@link ItemSystem}. */
  private final @Nullable RecordField[] components;

  /** Where each element that the record uses goes in an item's array of elements. */
  private final Map<String, Integer> slots = new HashMap<>();

  private final boolean keepsElementNames;

  private RecordPlan(Class<?> type) {
    RecordComponent[] declared = type.getRecordComponents();
    this.keepsElementNames =
        Arrays.stream(declared).anyMatch(component -> Declaration.of(component).isElement());
    this.type = type;
    this.contentType = Codenames.of(type, type.getSimpleName());
    this.constructor = canonicalConstructor(type, declared);
    this.components = new RecordField[declared.length];
    for (int i = 0; i < declared.length; i++) {
      if (declared[i].getType() != ItemSystem.class) {
        // The parser interns keys too, so look-ups end at the identity check.
        String codename = Codenames.of(declared[i], declared[i].getName()).intern();
        components[i] =
            new RecordField(
                declared[i], codename, slots.computeIfAbsent(codename, unused -> slots.size()));
      }
    }
  }

  static RecordPlan of(Class<?> record) {
    return PLANS.get(record);
  }

  static void addByType(Map<String, RecordPlan> plans, RecordPlan plan) {
    RecordPlan other = plans.putIfAbsent(plan.contentType, plan);
    if (other != null && other.type != plan.type) {
      throw new IllegalArgumentException(
          "%s and %s are both models of content type \"%s\". Keep one of them."
              .formatted(other.type.getName(), plan.type.getName(), plan.contentType));
    }
  }

  Class<?> type() {
    return type;
  }

  /** Whether the record can show display names, which otherwise need not be decoded. */
  boolean keepsElementNames() {
    return keepsElementNames;
  }

  Map<String, Integer> slots() {
    return slots;
  }

  Draft draft(ContentItem item, Binder binder) {
    @Nullable Element[] elements = new Element[slots.size()];
    slots.forEach((codename, slot) -> elements[slot] = item.elements().get(codename));
    return draft(item.system(), elements, binder);
  }

  /** Starts a record from an item's elements, laid out by {@link #slots()}. */
  Draft draft(ItemSystem system, @Nullable Element[] elements, Binder binder) {
    return new Draft(system, elements, binder);
  }

  /** A record's arguments but for its links, whose targets may not have been read yet. */
  final class Draft {
    private final ItemSystem system;
    private final @Nullable Element[] elements;
    private final @Nullable Object[] arguments = new Object[components.length];

    private Draft(ItemSystem system, @Nullable Element[] elements, Binder binder) {
      this.system = system;
      this.elements = elements;
      fill(false, binder);
    }

    Object construct(Binder binder) {
      fill(true, binder);
      return newRecord(arguments, system);
    }

    private void fill(boolean links, Binder binder) {
      for (int i = 0; i < components.length; i++) {
        RecordField component = components[i];
        if (component == null) {
          arguments[i] = system;
        } else if (component.isLink() == links) {
          arguments[i] = component.valueFrom(elements, system, binder);
        }
      }
    }
  }

  private Object newRecord(@Nullable Object[] arguments, ItemSystem system) {
    try {
      return constructor.newInstance(arguments);
    } catch (ReflectiveOperationException e) {
      if (e.getCause() instanceof DeliveryMappingException inLinkedItem) {
        throw inLinkedItem;
      }
      throw new DeliveryMappingException(
          "Cannot map item \"%s\": the constructor of %s threw %s"
              .formatted(system.codename(), type.getSimpleName(), e.getCause()),
          e.getCause());
    }
  }

  private static Constructor<?> canonicalConstructor(Class<?> type, RecordComponent[] declared) {
    Class<?>[] parameters =
        Arrays.stream(declared).map(RecordComponent::getType).toArray(Class<?>[]::new);
    try {
      Constructor<?> constructor = type.getDeclaredConstructor(parameters);
      if (!constructor.trySetAccessible()) {
        throw new IllegalArgumentException(
            "Cannot construct %s. Add \"opens %s to dev.deliverysdk;\" to your module-info.java."
                .formatted(type.getName(), type.getPackageName()));
      }
      return constructor;
    } catch (NoSuchMethodException e) {
      throw new AssertionError("Every record has a canonical constructor", e);
    }
  }
}
