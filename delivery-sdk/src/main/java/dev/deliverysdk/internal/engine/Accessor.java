package dev.deliverysdk.internal.engine;

import static java.util.Objects.requireNonNull;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Gives the client the internal side of a public class from another package, which Java has no
 * modifier for. The class provides it as it is initialized, so before any instance exists.
 */
public final class Accessor<T> {
  private volatile @Nullable Function<Object, T> getter;

  public void provide(Function<Object, T> getter) {
    this.getter = getter;
  }

  public T of(Object instance) {
    return requireNonNull(getter).apply(requireNonNull(instance));
  }
}
