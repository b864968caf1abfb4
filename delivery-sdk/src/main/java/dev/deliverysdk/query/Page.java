package dev.deliverysdk.query;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * One response's worth of a listing. Immutable.
 *
 * @param next the query for what follows; empty at the end
 * @param totalCount how many items match in all, if the query asked
 * @param continuation the token with which a feed or used-in query resumes after this page
 */
public record Page<T>(
    List<T> items,
    Optional<PagedQuery<T>> next,
    OptionalInt totalCount,
    Optional<String> continuation) {
  /** Copies the items. */
  public Page {
    items = List.copyOf(items);
  }

  /** A last page, as a test would construct it. */
  public static <T> Page<T> of(List<T> items) {
    return new Page<>(items, Optional.empty(), OptionalInt.empty(), Optional.empty());
  }
}
