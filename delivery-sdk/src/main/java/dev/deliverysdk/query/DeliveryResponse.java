package dev.deliverysdk.query;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import dev.deliverysdk.content.ContentChange;
import dev.deliverysdk.content.SkippedItem;
import java.io.Serializable;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * A result and how it was obtained, from {@link Query#withResponse()}. Immutable, and serializable
 * if the result is.
 *
 * @param attempts how many attempts the call made, or waited for if it shared a fetch
 * @param headers those of the last reply, under names in any case
 * @param stale whether the CDN said that newer content exists and is on its way, or an outdated
 *     entry of the cache stood in for the API
 * @param fromCache whether the client's cache answered, from memory or from its shared store
 * @param tags names of what the result depends on, for a CDN. Every change that outdates it has one
 *     of them among its {@link ContentChange#tags()}. They are safe in a header and fit one; {@link
 *     CdnTags} merges those of several responses.
 * @param skipped the items that {@link ContentOptions#skipUnfitItems()} left out, linked ones too
 */
@JsonIgnoreProperties("headers")
public record DeliveryResponse<R>(
    R value,
    int attempts,
    Map<String, List<String>> headers,
    boolean stale,
    boolean fromCache,
    Set<String> tags,
    List<SkippedItem> skipped)
    implements Serializable {
  private static final long serialVersionUID = 1L;

  /** Copies the collections. */
  public DeliveryResponse {
    Map<String, List<String>> copy = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    headers.forEach((name, values) -> copy.put(name, List.copyOf(values)));
    headers = Collections.unmodifiableMap(copy);
    tags = Collections.unmodifiableSet(new TreeSet<>(tags));
    skipped = List.copyOf(skipped);
  }

  /** A response with no tags and nothing left out, as a test would construct it. */
  public DeliveryResponse(
      R value, int attempts, Map<String, List<String>> headers, boolean stale, boolean fromCache) {
    this(value, attempts, headers, stale, fromCache, Set.of(), List.of());
  }

  /** The first value of a header. */
  public Optional<String> header(String name) {
    return headers.getOrDefault(name, List.of()).stream().findFirst();
  }

  /**
   * The result of {@code optional()} and {@code first()} is an Optional, which Java cannot store.
   */
  private Object writeReplace() {
    return value instanceof Optional<?> optional
        ? new DeliveryResponse<>(
            new StoredOptional(optional.orElse(null)),
            attempts,
            headers,
            stale,
            fromCache,
            tags,
            skipped)
        : this;
  }

  private record StoredOptional(@Nullable Object value) implements Serializable {
    private Object readResolve() {
      return Optional.ofNullable(value);
    }
  }
}
