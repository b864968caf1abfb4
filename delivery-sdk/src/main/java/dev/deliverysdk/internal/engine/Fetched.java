package dev.deliverysdk.internal.engine;

import dev.deliverysdk.internal.wire.Pair;
import dev.deliverysdk.internal.wire.Reply;
import java.util.List;

/**
 * A decoded reply, and how it was obtained.
 *
 * @param attempts how many attempts were made or waited for to get it
 * @param stale whether newer content exists or may exist, as the CDN or our cache knows
 * @param tags what the reply depends on, if the cache has worked that out; otherwise empty
 */
public record Fetched<V>(
    V value,
    List<Pair> headers,
    int attempts,
    boolean stale,
    boolean fromCache,
    List<String> tags) {
  /** The result of one attempt. */
  public static <V> Fetched<V> of(V value, Reply reply) {
    return new Fetched<>(value, reply.headers(), 1, reply.isOutdated(), false, List.of());
  }

  Fetched<V> withAttempts(int count) {
    return new Fetched<>(value, headers, count, stale, fromCache, tags);
  }

  /** Whether the CDN answered from its cache, and so spent nothing of the rate limit. */
  boolean isCdnHit() {
    return headers.stream()
        .anyMatch(header -> header.name().equals("x-cache") && header.value().contains("HIT"));
  }
}
