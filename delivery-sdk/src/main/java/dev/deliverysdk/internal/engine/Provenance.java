package dev.deliverysdk.internal.engine;

import dev.deliverysdk.internal.wire.Pair;
import java.util.List;

/** Where the responses of one call came from, summed up as they arrive. */
final class Provenance {
  private List<Pair> headers = List.of();
  private boolean anyStale;
  private boolean anyCached;
  private boolean anyFetched;

  void add(List<Pair> headers, boolean stale, boolean fromCache) {
    this.headers = headers;
    anyStale |= stale;
    anyCached |= fromCache;
    anyFetched |= !fromCache;
  }

  <V> Fetched<V> of(V value, int attempts) {
    return new Fetched<>(value, headers, attempts, anyStale, anyCached && !anyFetched, List.of());
  }
}
