package dev.deliverysdk.internal.cache;

import dev.deliverysdk.internal.mapping.Decoder;
import dev.deliverysdk.internal.wire.Environment;
import dev.deliverysdk.internal.wire.Request;
import org.jspecify.annotations.Nullable;

/** All that decides a result. */
public record Key<V>(Scope scope, Request request, Decoder<V> decoder) {
  /**
   * What a client adds to its queries. Clients that are configured alike share their entries.
   *
   * @param mappingRules a value that is equal for clients that map content alike
   */
  public record Scope(Environment environment, Object mappingRules) {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Scope scope
          && environment.equals(scope.environment)
          && mappingRules.equals(scope.mappingRules);
    }

    /** Every hit computes this, and a string remembers its hash. */
    @Override
    public int hashCode() {
      return environment.id().hashCode();
    }
  }
}
