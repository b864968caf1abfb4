package dev.deliverysdk.internal.mapping;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Parameter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Names the parameters of a Java constructor, which the compiler keeps only if it is asked to.
 *
 * <p>Going by position would swap the values of {@code Person(String last, String first)} unseen.
 * So a parameter that has no name is named after the field that the constructor's code stores it
 * in, or else after the only other field of its type.
 */
final class ParameterNames {
  private ParameterNames() {}

  static List<String> of(Constructor<?> constructor, List<Field> fields) {
    List<Parameter> parameters = List.of(constructor.getParameters());
    if (parameters.stream().allMatch(Parameter::isNamePresent)) {
      return parameters.stream().map(Parameter::getName).toList();
    }
    Map<Integer, Set<String>> stored = ConstructorCode.fieldsBySlot(constructor);
    List<String> names = new ArrayList<>();
    int slot = 1;
    for (Parameter parameter : parameters) {
      List<String> candidates =
          stored.containsKey(slot)
              ? List.copyOf(stored.get(slot))
              : fields.stream()
                  .filter(field -> field.getGenericType().equals(parameter.getParameterizedType()))
                  .map(Field::getName)
                  .filter(name -> stored.values().stream().noneMatch(taken -> taken.contains(name)))
                  .toList();
      if (candidates.size() != 1 || names.contains(candidates.get(0))) {
        throw new IllegalArgumentException(
            "Cannot tell which field parameter %s of %s is for. Compile with -parameters, or give the class setters and a constructor without parameters."
                .formatted(names.size() + 1, constructor));
      }
      names.add(candidates.get(0));
      slot += parameter.getType() == long.class || parameter.getType() == double.class ? 2 : 1;
    }
    return names;
  }
}
