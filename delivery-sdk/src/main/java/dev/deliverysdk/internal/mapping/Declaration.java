package dev.deliverysdk.internal.mapping;

import dev.deliverysdk.content.Element;
import dev.deliverysdk.content.LinkedItems;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A property's type, taken apart: {@code List<Asset>} is a {@code LIST} of {@code Asset}. */
record Declaration(Shape shape, Class<?> valueType) {
  enum Shape {
    SINGLE,
    OPTIONAL,
    LIST,
    SET
  }

  private static final Map<Type, Shape> SHAPES =
      Map.of(
          Optional.class, Shape.OPTIONAL,
          List.class, Shape.LIST,
          LinkedItems.class, Shape.LIST,
          Collection.class, Shape.LIST,
          Set.class, Shape.SET);

  /** A type that cannot be taken apart is a single {@code Void}, which no element can fill. */
  static Declaration of(Property property) {
    if (property.type() instanceof Class<?> plain) {
      return new Declaration(Shape.SINGLE, plain);
    }
    if (property.type() instanceof ParameterizedType generic) {
      Shape shape = SHAPES.get(generic.getRawType());
      if (shape == null) {
        return new Declaration(Shape.SINGLE, (Class<?>) generic.getRawType());
      }
      Type argument = generic.getActualTypeArguments()[0];
      Type bound =
          argument instanceof WildcardType wildcard ? wildcard.getUpperBounds()[0] : argument;
      if (bound instanceof Class<?> valueType
          && (generic.getRawType() != LinkedItems.class || Model.canBe(valueType))) {
        return new Declaration(shape, valueType);
      }
    }
    return new Declaration(Shape.SINGLE, Void.class);
  }

  boolean isElement() {
    return isSingular() && Element.class.isAssignableFrom(valueType);
  }

  boolean isLink() {
    return shape != Shape.SET && Model.canBe(valueType);
  }

  /** Whether it holds at most one value, which must exist before its owner does. */
  boolean isSingular() {
    return shape == Shape.SINGLE || shape == Shape.OPTIONAL;
  }
}
