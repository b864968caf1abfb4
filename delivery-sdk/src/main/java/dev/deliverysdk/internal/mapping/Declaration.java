package dev.deliverysdk.internal.mapping;

import dev.deliverysdk.content.Element;
import dev.deliverysdk.content.LinkedItems;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A record component's declared type, taken apart: {@code List<Asset>} is a {@code LIST} of {@code
 * Asset}.
 */
record Declaration(Shape shape, Class<?> valueType) {
  enum Shape {
    SINGLE,
    OPTIONAL,
    LIST,
    SET
  }

  static Declaration of(RecordComponent component) {
    Class<?> raw = component.getType();
    Shape shape = shapeOf(raw);
    if (shape != Shape.SINGLE && component.getGenericType() instanceof ParameterizedType generic) {
      Type argument = generic.getActualTypeArguments()[0];
      Type bound =
          argument instanceof WildcardType wildcard ? wildcard.getUpperBounds()[0] : argument;
      if (bound instanceof Class<?> valueType
          && (raw != LinkedItems.class || Model.canBe(valueType))) {
        return new Declaration(shape, valueType);
      }
    }
    return new Declaration(Shape.SINGLE, raw);
  }

  boolean isElement() {
    return isSingular() && Element.class.isAssignableFrom(valueType);
  }

  boolean isLink() {
    return shape != Shape.SET && Model.canBe(valueType);
  }

  /** Whether it holds at most one value, which must exist before the record does. */
  boolean isSingular() {
    return shape == Shape.SINGLE || shape == Shape.OPTIONAL;
  }

  private static Shape shapeOf(Class<?> raw) {
    if (raw == List.class || raw == LinkedItems.class) {
      return Shape.LIST;
    }
    if (raw == Set.class) {
      return Shape.SET;
    }
    return raw == Optional.class ? Shape.OPTIONAL : Shape.SINGLE;
  }
}
