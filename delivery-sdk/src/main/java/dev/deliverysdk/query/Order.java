package dev.deliverysdk.query;

import org.jspecify.annotations.Nullable;

/**
 * A sort order, from {@link ScalarField#asc()} or {@link ScalarField#desc()}. An immutable value.
 */
public final class Order {
  private final String key;

  Order(String key) {
    this.key = key;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Order order && key.equals(order.key);
  }

  @Override
  public int hashCode() {
    return key.hashCode();
  }

  @Override
  public String toString() {
    return key;
  }
}
