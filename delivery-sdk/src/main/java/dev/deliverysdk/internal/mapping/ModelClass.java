package dev.deliverysdk.internal.mapping;

import dev.deliverysdk.DeliveryMappingException;
import dev.deliverysdk.content.ItemSystem;
import dev.deliverysdk.internal.mapping.Property.WhenEmpty;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The properties of a user's class, and how to make an instance from their values: a constructor
 * takes the first of them, and the rest are set afterwards. A record is the case with no rest, and
 * a bean the case with no first. No other part of mapping knows which kind of class it has.
 */
final class ModelClass {
  /** Stands for the default value of a Kotlin parameter, which only the constructor knows. */
  static final Object DEFAULT = new Object();

  private static final ClassCache<ModelClass> CLASSES = new ClassCache<>(ModelClass::new);

  private static final ClassCache<AtomicBoolean> IS_MODEL =
      new ClassCache<>(type -> new AtomicBoolean());

  private final List<Property> properties = new ArrayList<>();
  private final List<Field> collectionFields;
  private final Constructor<?> constructor;
  private final @Nullable Constructor<?> constructorWithDefaults;
  private final List<AccessibleObject> writers = new ArrayList<>();

  private ModelClass(Class<?> type) {
    if (type.isMemberClass() && !Modifier.isStatic(type.getModifiers())) {
      throw new IllegalArgumentException(type.getName() + " is an inner class. Make it static.");
    }
    Members members = new Members(type);
    this.collectionFields =
        members.fields().stream()
            .filter(
                field ->
                    Collection.class.isAssignableFrom(field.getType()) && field.trySetAccessible())
            .toList();
    KotlinClass kotlin = KotlinClass.of(type);
    this.constructor =
        accessible(kotlin != null ? kotlin.constructor() : javaConstructor(type, members), type);
    this.constructorWithDefaults =
        kotlin != null && kotlin.hasDefaults()
            ? accessible(kotlin.constructorWithDefaults(), type)
            : null;

    List<String> parameters;
    Type[] types = constructor.getGenericParameterTypes();
    if (type.isRecord()) {
      RecordComponent[] components = type.getRecordComponents();
      parameters = Stream.of(components).map(RecordComponent::getName).toList();
      types = Stream.of(components).map(RecordComponent::getGenericType).toArray(Type[]::new);
    } else {
      parameters =
          kotlin != null ? kotlin.parameters() : ParameterNames.of(constructor, members.fields());
    }
    for (int i = 0; i < parameters.size(); i++) {
      add(parameters.get(i), types[i], members, kotlin);
    }
    for (String name : members.names()) {
      AccessibleObject writer = parameters.contains(name) ? null : members.writer(name);
      if (writer != null) {
        writers.add(accessible(writer, type));
        add(name, typeWrittenBy(writer), members, kotlin);
      }
    }
    if (properties.isEmpty() && !members.names().isEmpty()) {
      throw new IllegalArgumentException(
          type.getName() + " has no field that can be filled. Add setters, or a constructor.");
    }
  }

  /**
   * Inspects a concrete class, once.
   *
   * @throws IllegalArgumentException if it is unclear how to fill it
   */
  static ModelClass of(Class<?> type) {
    return CLASSES.get(type);
  }

  /** Notes that items are mapped to a class, or have been deserialized as it. */
  static void noteModel(Class<?> type) {
    IS_MODEL.get(type).set(Model.isConcrete(type));
  }

  static boolean isModel(@Nullable Object value) {
    return value != null && IS_MODEL.get(value.getClass()).get();
  }

  /** The fetched lists of links that an instance holds. */
  List<LazyLinks<?>> linksIn(Object instance) {
    List<LazyLinks<?>> lists = new ArrayList<>();
    for (Field field : collectionFields) {
      try {
        if (field.get(instance) instanceof LazyLinks<?> links) {
          lists.add(links);
        }
      } catch (IllegalAccessException e) {
        throw new AssertionError("The field was made accessible", e);
      }
    }
    return lists;
  }

  List<Property> properties() {
    return properties;
  }

  /** Makes an instance from one value for each property, as a part of this item. */
  Object newInstance(@Nullable Object[] values, ItemSystem item) {
    try {
      return newInstance(values);
    } catch (ReflectiveOperationException e) {
      if (e.getCause() instanceof DeliveryMappingException inLinkedItem) {
        throw inLinkedItem;
      }
      throw new DeliveryMappingException(
          "Cannot map item \"%s\": the constructor%s of %s threw %s"
              .formatted(
                  item.codename(),
                  writers.isEmpty() ? "" : " or a setter",
                  constructor.getDeclaringClass().getSimpleName(),
                  e.getCause()),
          e.getCause());
    }
  }

  private Object newInstance(@Nullable Object[] values) throws ReflectiveOperationException {
    int taken = values.length - writers.size();
    @Nullable Object[] arguments = writers.isEmpty() ? values : Arrays.copyOf(values, taken);
    Object instance =
        constructorWithDefaults == null
            ? constructor.newInstance(arguments)
            : constructorWithDefaults.newInstance(withDefaults(arguments, constructorWithDefaults));
    for (int i = taken; i < values.length; i++) {
      AccessibleObject writer = writers.get(i - taken);
      if (writer instanceof Method setter) {
        setter.invoke(instance, values[i]);
      } else {
        ((Field) writer).set(instance, values[i]);
      }
    }
    return instance;
  }

  /** Kotlin appends masks, with a bit for each argument that takes its default, and then a null. */
  private static @Nullable Object[] withDefaults(@Nullable Object[] given, Constructor<?> target) {
    @Nullable Object[] arguments = Arrays.copyOf(given, target.getParameterCount());
    int[] masks = new int[arguments.length - given.length - 1];
    for (int i = 0; i < given.length; i++) {
      if (given[i] == DEFAULT) {
        masks[i / Integer.SIZE] |= 1 << (i % Integer.SIZE);
        arguments[i] = Array.get(Array.newInstance(target.getParameterTypes()[i], 1), 0);
      }
    }
    for (int i = 0; i < masks.length; i++) {
      arguments[given.length + i] = masks[i];
    }
    return arguments;
  }

  private void add(String name, Type type, Members members, @Nullable KotlinClass kotlin) {
    WhenEmpty whenEmpty = kotlin == null ? WhenEmpty.UNSPECIFIED : kotlin.whenEmpty(name);
    properties.add(
        new Property(constructor.getDeclaringClass(), name, type, members.of(name), whenEmpty));
  }

  private static Type typeWrittenBy(AccessibleObject writer) {
    return writer instanceof Method setter
        ? setter.getGenericParameterTypes()[0]
        : ((Field) writer).getGenericType();
  }

  /** A record's canonical constructor, a bean's empty one, and otherwise the longest. */
  private static Constructor<?> javaConstructor(Class<?> type, Members members) {
    List<Constructor<?>> candidates =
        Stream.of(type.getDeclaredConstructors())
            .filter(
                candidate ->
                    !candidate.isSynthetic() && (!type.isRecord() || isCanonical(candidate)))
            .sorted(Comparator.comparingInt(Constructor::getParameterCount))
            .toList();
    boolean hasFinalFields =
        members.fields().stream().anyMatch(field -> Modifier.isFinal(field.getModifiers()));
    if (candidates.get(0).getParameterCount() == 0 && !hasFinalFields) {
      return candidates.get(0);
    }
    Constructor<?> longest = candidates.get(candidates.size() - 1);
    if (candidates.size() > 1
        && candidates.get(candidates.size() - 2).getParameterCount()
            == longest.getParameterCount()) {
      throw new IllegalArgumentException(
          type.getName() + " has two constructors that are equally long. Remove one of them.");
    }
    return longest;
  }

  private static boolean isCanonical(Constructor<?> constructor) {
    RecordComponent[] components = constructor.getDeclaringClass().getRecordComponents();
    return Arrays.equals(
        constructor.getParameterTypes(),
        Stream.of(components).map(RecordComponent::getType).toArray());
  }

  private static <M extends AccessibleObject> M accessible(M member, Class<?> type) {
    if (!member.trySetAccessible()) {
      throw new IllegalArgumentException(
          "Cannot construct %s. Add \"opens %s to dev.deliverysdk;\" to your module-info.java."
              .formatted(type.getName(), type.getPackageName()));
    }
    return member;
  }
}
