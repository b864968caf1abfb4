package dev.deliverysdk.internal.cache;

import dev.deliverysdk.internal.mapping.Decoder;
import dev.deliverysdk.internal.mapping.Mapping;
import dev.deliverysdk.internal.wire.Environment;
import dev.deliverysdk.internal.wire.Request;
import org.jspecify.annotations.Nullable;

/** All that decides a result. */
record Key<V>(Scope scope, Request request, Decoder<V> decoder) {
  /** What a client adds to its queries. Clients that are configured alike share their entries. */
  record Scope(Environment environment, Mapping mapping) {
    @Override
    public boolean equals(@Nullable Object other) {
      return other == this
          || (other instanceof Scope scope
              && environment.equals(scope.environment)
              && mapping.equals(scope.mapping));
    }

    /** Every hit computes this, and a string remembers its hash. */
    @Override
    public int hashCode() {
      return environment.id().hashCode();
    }
  }
}
