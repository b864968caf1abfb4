package dev.deliverysdk.internal.mapping;

import dev.deliverysdk.content.Codename;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The instance fields and accessors of a user's class and its superclasses, by property name. */
final class Members {
  private final Class<?> type;
  private final Map<String, Field> fields = new LinkedHashMap<>();

  /** Those of a subclass come before those that they override. */
  private final List<Method> methods = new ArrayList<>();

  Members(Class<?> type) {
    this.type = type;
    for (Class<?> each = type; !Model.isOfJdk(each); each = each.getSuperclass()) {
      for (Field field : each.getDeclaredFields()) {
        if (!Modifier.isStatic(field.getModifiers())
            && !field.isSynthetic()
            && fields.put(field.getName(), field) != null) {
          throw new IllegalArgumentException(
              "%s has two fields named %s, one of them inherited. Keep one."
                  .formatted(type.getName(), field.getName()));
        }
      }
      Stream.of(each.getDeclaredMethods())
          .filter(method -> (method.getModifiers() & (Modifier.STATIC | Modifier.PRIVATE)) == 0)
          .filter(method -> !method.isSynthetic())
          .sorted(Comparator.comparing(Method::getName))
          .forEach(methods::add);
    }
  }

  List<Field> fields() {
    return List.copyOf(fields.values());
  }

  /** The members that may carry a property's annotations. */
  List<AnnotatedElement> of(String name) {
    return Stream.<AnnotatedElement>concat(
            Stream.ofNullable(fields.get(name)),
            Stream.concat(getters(name), setters(name).stream()))
        .toList();
  }

  /** The names of all that has a field or a setter, and is not transient. */
  List<String> names() {
    Stream<String> ofSetters = methods.stream().map(this::propertySetBy).filter(Objects::nonNull);
    return Stream.concat(fields.keySet().stream(), ofSetters)
        .distinct()
        .filter(name -> !has(fields.get(name), Modifier.TRANSIENT))
        .toList();
  }

  /**
   * How a property is set once its object exists: by its setter, or else by its field. It is null
   * for a field that is the class's own business, being final, or private with no accessor.
   */
  @Nullable AccessibleObject writer(String name) {
    Field field = fields.get(name);
    List<Method> setters = setters(name);
    if (!setters.isEmpty()) {
      return among(setters, field);
    }
    boolean annotated = of(name).stream().anyMatch(it -> it.isAnnotationPresent(Codename.class));
    if (annotated && has(field, Modifier.FINAL)) {
      throw new IllegalArgumentException(
          "%s.%s is final, and the constructor does not take it. Add it there, or remove @Codename."
              .formatted(type.getSimpleName(), name));
    }
    boolean hidden =
        has(field, Modifier.PRIVATE) && !annotated && getters(name).findAny().isEmpty();
    return hidden || has(field, Modifier.FINAL) ? null : field;
  }

  private Method among(List<Method> setters, @Nullable Field field) {
    if (setters.stream().map(setter -> setter.getParameterTypes()[0]).distinct().count() == 1) {
      return setters.get(0);
    }
    return setters.stream()
        .filter(setter -> field != null && setter.getParameterTypes()[0] == field.getType())
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "%s.%s is overloaded, and none takes the type of its field. Rename all but one."
                        .formatted(type.getSimpleName(), setters.get(0).getName())));
  }

  /** A method that has the name of a field is that field's getter, and no other's. */
  private Stream<Method> getters(String name) {
    return methods.stream()
        .filter(method -> method.getParameterCount() == 0)
        .filter(
            method ->
                fields.containsKey(method.getName())
                    ? method.getName().equals(name)
                    : !type.isRecord()
                        && Stream.of("get" + name, "is" + name)
                            .anyMatch(method.getName()::equalsIgnoreCase));
  }

  private List<Method> setters(String name) {
    return methods.stream().filter(method -> name.equals(propertySetBy(method))).toList();
  }

  /**
   * A setter's property is spelled as its field is, since setURL and setxAxis follow no one rule.
   */
  private @Nullable String propertySetBy(Method method) {
    if (type.isRecord() || method.getParameterCount() != 1 || !method.getName().matches("set.+")) {
      return null;
    }
    String rest = method.getName().substring("set".length());
    String usual = Character.toLowerCase(rest.charAt(0)) + rest.substring(1);
    // Kotlin and Lombok set isOpen by setOpen.
    return Stream.concat(
            Stream.of(usual, "is" + rest).filter(fields::containsKey),
            fields.keySet().stream().filter(rest::equalsIgnoreCase))
        .findFirst()
        .orElse(usual.equals(rest) ? null : usual);
  }

  private static boolean has(@Nullable Field field, int modifier) {
    return field != null && (field.getModifiers() & modifier) != 0;
  }
}
