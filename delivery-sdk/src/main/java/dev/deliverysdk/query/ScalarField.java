package dev.deliverysdk.query;

import java.util.Collection;
import java.util.List;

/** A field that holds one value of type {@code V}. */
public sealed class ScalarField<V> extends Field
    permits RichTextField, CustomField, NumberField, DateTimeField, LastModifiedField {
  ScalarField(String property) {
    super(property);
  }

  /** Equals the value. */
  public final Filter eq(V value) {
    return compare("[eq]", value);
  }

  /** Differs from the value. */
  public final Filter neq(V value) {
    return compare("[neq]", value);
  }

  /** Is less than the value. */
  public Filter lt(V value) {
    return compare("[lt]", value);
  }

  /** Is at most the value. */
  public Filter lte(V value) {
    return compare("[lte]", value);
  }

  /** Is greater than the value. */
  public Filter gt(V value) {
    return compare("[gt]", value);
  }

  /** Is at least the value. */
  public Filter gte(V value) {
    return compare("[gte]", value);
  }

  /** Lies between the bounds, both included. */
  public final Filter range(V low, V high) {
    if (isReversed(low, high)) {
      throw new IllegalArgumentException(
          "The range for " + property + " is reversed. Give the lower bound first.");
    }
    return between(low, high);
  }

  /** Equals one of the values. */
  @SafeVarargs
  @SuppressWarnings("varargs")
  public final Filter in(V... values) {
    return in(List.of(values));
  }

  /** Equals one of the values. */
  public final Filter in(Collection<? extends V> values) {
    return filter("[in]", list(values));
  }

  /** Equals none of the values. */
  @SafeVarargs
  @SuppressWarnings("varargs")
  public final Filter notIn(V... values) {
    return notIn(List.of(values));
  }

  /** Equals none of the values. */
  public final Filter notIn(Collection<? extends V> values) {
    return filter("[nin]", list(values));
  }

  /** Lowest first. */
  public final Order asc() {
    return new Order(property + "[asc]");
  }

  /** Highest first. */
  public final Order desc() {
    return new Order(property + "[desc]");
  }

  /** The value as the API stores it. */
  String format(V value) {
    return value.toString();
  }

  /** False where the order is the server's to decide, as for text. */
  boolean isReversed(V low, V high) {
    return false;
  }

  Filter between(V low, V high) {
    return filter("[range]", list(List.of(low, high)));
  }

  private Filter compare(String operator, V value) {
    return filter(operator, Values.text(property, format(value)));
  }

  private String list(Collection<? extends V> values) {
    return Values.list(property, values.stream().map(this::format).toList());
  }
}
