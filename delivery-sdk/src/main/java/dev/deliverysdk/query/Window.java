package dev.deliverysdk.query;

import java.util.Optional;

/**
 * The part of a listing that a query wants.
 *
 * @param inPages whether it is wanted a page at a time, as by a stream
 */
record Window(int skip, int limit, int pageSize, boolean inPages) {
  static final int NO_LIMIT = Integer.MAX_VALUE;
  static final Window ALL = new Window(0, NO_LIMIT, 100, false);

  Window withSkip(int count) {
    return new Window(Values.atLeast(0, count, "skip"), limit, pageSize, inPages);
  }

  Window withLimit(int count) {
    return new Window(skip, Values.atLeast(1, count, "limit"), pageSize, inPages);
  }

  Window withPageSize(int count) {
    return new Window(skip, limit, Values.atLeast(1, count, "pageSize"), inPages);
  }

  Window paged() {
    return new Window(skip, limit, pageSize, true);
  }

  /** How many to ask for at once. */
  int size() {
    return inPages ? Math.min(limit, pageSize) : limit;
  }

  /** What is still wanted after some items have arrived, if anything. */
  Optional<Window> rest(int received) {
    if (received >= limit) {
      return Optional.empty();
    }
    return Optional.of(
        new Window(
            skip + received, limit == NO_LIMIT ? limit : limit - received, pageSize, inPages));
  }
}
