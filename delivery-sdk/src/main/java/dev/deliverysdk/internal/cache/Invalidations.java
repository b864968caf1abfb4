package dev.deliverysdk.internal.cache;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Remembers when each tag was last invalidated. An invalidation touches no entry: it starts a new
 * epoch, and an entry is compared with the marks when it is first read in that epoch. So the cost
 * does not depend on the number of entries, and there is no index to race with a fetch in flight.
 */
final class Invalidations {
  private static final int MAX_MARKS = 50_000;

  private final Map<String, Long> lastMarked = new ConcurrentHashMap<>();
  private final Queue<Mark> oldestFirst = new ArrayDeque<>();
  private volatile long epoch;

  /** Marks up to this epoch may be forgotten, so an entry not read since is taken as stale. */
  private volatile long forgotten;

  /** Responses with items are stale if they were requested before this {@link System#nanoTime}. */
  private volatile long itemsValidFrom = System.nanoTime();

  private record Mark(String tag, long epoch) {}

  long epoch() {
    return epoch;
  }

  synchronized void mark(Collection<String> tags) {
    long next = epoch + 1;
    for (String tag : tags) {
      lastMarked.put(tag, next);
      oldestFirst.add(new Mark(tag, next));
    }
    while (oldestFirst.size() > MAX_MARKS) {
      Mark oldest = oldestFirst.remove();
      forgotten = oldest.epoch();
      lastMarked.remove(oldest.tag(), oldest.epoch());
    }
    epoch = next;
  }

  /** Takes effect with the next {@link #mark}. */
  synchronized void markItemsRequestedBefore(long time) {
    if (time - itemsValidFrom > 0) {
      itemsValidFrom = time;
    }
  }

  boolean spare(Entry<?> entry) {
    long validAsOf = entry.validAsOf;
    long current = epoch;
    if (validAsOf == current) {
      return true;
    }
    if (entry.requestedAt - itemsValidFrom < 0 && entry.tags.contains(Tags.ITEMS)) {
      return false;
    }
    for (String tag : entry.tags) {
      if (lastMarked.getOrDefault(tag, 0L) > validAsOf) {
        return false;
      }
    }
    // Read after the marks, as one may have been forgotten during the loop.
    if (forgotten > validAsOf) {
      return false;
    }
    entry.validAsOf = current;
    return true;
  }
}
