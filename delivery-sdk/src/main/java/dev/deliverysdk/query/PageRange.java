package dev.deliverysdk.query;

import java.io.Serializable;
import java.util.Optional;

/**
 * The part of a listing that a query wants.
 *
 * @param inPages whether it is wanted a page at a time, as by a stream
 */
record PageRange(int skip, int limit, int pageSize, boolean inPages) implements Serializable {
  static final int NO_LIMIT = Integer.MAX_VALUE;
  static final PageRange ALL = new PageRange(0, NO_LIMIT, 100, false);

  PageRange withSkip(int count) {
    return new PageRange(Values.atLeast(0, count, "skip"), limit, pageSize, inPages);
  }

  PageRange withLimit(int count) {
    return new PageRange(skip, Values.atLeast(1, count, "limit"), pageSize, inPages);
  }

  PageRange withPageSize(int count) {
    return new PageRange(skip, limit, Values.atLeast(1, count, "pageSize"), inPages);
  }

  PageRange paged() {
    return new PageRange(skip, limit, pageSize, true);
  }

  /** How many to ask for at once. */
  int size() {
    return inPages ? Math.min(limit, pageSize) : limit;
  }

  /** What follows some entries: the rest of a stream's limit, or else as many again. */
  Optional<PageRange> after(int received) {
    int left = inPages && limit != NO_LIMIT ? limit - received : limit;
    return left > 0
        ? Optional.of(new PageRange(skip + received, left, pageSize, inPages))
        : Optional.empty();
  }
}
