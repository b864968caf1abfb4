package dev.deliverysdk.query;

import static java.util.stream.Collectors.joining;

import dev.deliverysdk.internal.wire.Pair;
import dev.deliverysdk.internal.wire.Request;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A condition on one {@link Field}. An immutable value. */
public final class Filter {
  private final List<Pair> parameters;

  Filter(Pair... parameters) {
    this.parameters = List.of(parameters);
  }

  Request addTo(Request request) {
    Request filtered = request;
    for (Pair parameter : parameters) {
      filtered = filtered.plus(parameter);
    }
    return filtered;
  }

  Filter and(Filter other) {
    return new Filter(
        Stream.concat(parameters.stream(), other.parameters.stream()).toArray(Pair[]::new));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Filter filter && parameters.equals(filter.parameters);
  }

  @Override
  public int hashCode() {
    return parameters.hashCode();
  }

  /** The field and operator, without the value. */
  @Override
  public String toString() {
    return parameters.stream().map(Pair::name).collect(joining(" and "));
  }
}
