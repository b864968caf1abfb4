package dev.deliverysdk.internal.engine;

import dev.deliverysdk.internal.wire.Pair;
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
    List<String> tags) {}
