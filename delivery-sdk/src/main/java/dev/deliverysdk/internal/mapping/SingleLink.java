package dev.deliverysdk.internal.mapping;

import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A model that is linked without a list, on its way into JSON. */
record SingleLink(Object model, Origin origin) implements JsonWritable {
  /** A user's model has no place for its origin, so that is kept here while the model lives. */
  private static final Map<Object, Origin> ORIGINS =
      Caffeine.newBuilder().weakKeys().executor(Runnable::run).<Object, Origin>build().asMap();

  static void remember(Object model, Origin origin) {
    ORIGINS.putIfAbsent(model, origin);
  }

  static @Nullable Origin originOf(Object model) {
    return ORIGINS.get(model);
  }

  static boolean mayBeDeclaredAs(Class<?> type) {
    return type == Optional.class || Model.isConcrete(type) || type.isSealed();
  }

  /** The link that the value of a property is, if it is one. */
  static @Nullable SingleLink in(@Nullable Object value) {
    Object model = value instanceof Optional<?> optional ? optional.orElse(null) : value;
    Origin origin = model == null ? null : originOf(model);
    return model == null || origin == null ? null : new SingleLink(model, origin);
  }

  @Override
  public <E extends Exception> void writeTo(JsonTree tree, JsonTree.Output<E> output) throws E {
    tree.writeLink(this, output);
  }
}
