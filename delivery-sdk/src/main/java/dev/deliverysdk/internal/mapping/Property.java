package dev.deliverysdk.internal.mapping;

import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;

/**
 * One value that a user's class takes: a record component, a constructor parameter, or a property
 * of a bean.
 *
 * @param members its field and accessors, any of which may carry its annotations
 */
record Property(
    Class<?> owner, String name, Type type, List<AnnotatedElement> members, WhenEmpty whenEmpty) {

  /** What the declaration asks for where there is no value. Only Kotlin's say. */
  enum WhenEmpty {
    UNSPECIFIED,
    NULL,
    NOT_NULL,
    DEFAULT
  }

  /** The name that an annotation gives it, if one does. */
  <A extends Annotation> Optional<String> nameFrom(Class<A> kind, Function<A, String> value) {
    return members.stream()
        .map(member -> member.getAnnotation(kind))
        .filter(Objects::nonNull)
        .map(value)
        .filter(given -> !given.isEmpty())
        .distinct()
        .reduce(
            (one, other) -> {
              throw new IllegalArgumentException(
                  "%s is named both \"%s\" and \"%s\". Keep one @%s."
                      .formatted(this, one, other, kind.getSimpleName()));
            });
  }

  /** Whether its type has no null. */
  boolean refusesNull() {
    return whenEmpty == WhenEmpty.NOT_NULL || (type instanceof Class<?> raw && raw.isPrimitive());
  }

  @Override
  public String toString() {
    return owner.getSimpleName() + "." + name;
  }
}
