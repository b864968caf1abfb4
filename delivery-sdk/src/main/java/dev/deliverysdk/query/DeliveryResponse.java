package dev.deliverysdk.query;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * A result and how it was obtained, from {@link Query#withResponse()}. Immutable.
 *
 * @param attempts how many attempts the call made, or waited for if it shared a fetch
 * @param headers those of the last reply, under names in any case
 * @param stale whether the CDN said that newer content exists and is on its way, or an expired
 *     entry of the cache stood in for the API
 * @param fromCache whether the client's cache answered, from memory or from its shared store
 */
public record DeliveryResponse<R>(
    R value, int attempts, Map<String, List<String>> headers, boolean stale, boolean fromCache) {

  /** Copies the headers. */
  public DeliveryResponse {
    Map<String, List<String>> copy = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    headers.forEach((name, values) -> copy.put(name, List.copyOf(values)));
    headers = Collections.unmodifiableMap(copy);
  }

  /** The first value of a header. */
  public Optional<String> header(String name) {
    return headers.getOrDefault(name, List.of()).stream().findFirst();
  }
}
