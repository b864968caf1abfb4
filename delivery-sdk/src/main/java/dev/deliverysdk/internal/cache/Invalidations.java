package dev.deliverysdk.internal.cache;

import dev.deliverysdk.internal.wire.Durations;
import dev.deliverysdk.internal.wire.TagNames;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongSupplier;

/**
 * Remembers when each tag was last invalidated. An invalidation touches no entry: it starts a new
 * epoch, and an entry is compared with the marks when it is first read in that epoch. So the cost
 * does not depend on the number of entries, and there is no index to race with a fetch under way.
 */
final class Invalidations {
  private static final int MAX_MARKS = 50_000;

  /** Changes that follow each other within this time are taken to be a bulk publish. */
  private static final Duration QUIET = Duration.ofMillis(500);

  /** The API applies a change to a type or a language item by item, with no further webhook. */
  private static final Duration TIME_TO_APPLY = Duration.ofHours(6);

  private static final Duration LIFETIME_WHILE_APPLYING = Duration.ofMinutes(1);

  private final LongSupplier ticker;
  private final Marks outdated = new Marks();
  private final Marks withdrawn = new Marks();
  private final Map<String, Long> applyingSince = new ConcurrentHashMap<>();
  private volatile long epoch;
  private volatile long lastAddedAt;

  /** The first epoch after the last quiet time. */
  private volatile long firstOfBulk;

  Invalidations(LongSupplier ticker) {
    this.ticker = ticker;
    this.lastAddedAt = ticker.getAsLong() - QUIET.toNanos();
  }

  long epoch() {
    return epoch;
  }

  synchronized void add(Invalidation invalidation) {
    long now = ticker.getAsLong();
    long next = epoch + 1;
    outdated.mark(invalidation.outdated(), next);
    withdrawn.mark(invalidation.withdrawn(), next);
    applyingSince.values().removeIf(since -> now - since > TIME_TO_APPLY.toNanos());
    invalidation.outdated().stream()
        .filter(tag -> tag.startsWith(TagNames.type("")) || tag.equals(TagNames.ITEMS))
        .forEach(tag -> applyingSince.put(tag, now));
    if (now - lastAddedAt >= QUIET.toNanos()) {
      firstOfBulk = next;
    }
    lastAddedAt = now;
    epoch = next;
  }

  boolean outdated(List<String> tags, long sinceEpoch) {
    return outdated.cover(tags, sinceEpoch);
  }

  boolean withdrew(List<String> tags, long sinceEpoch) {
    return withdrawn.cover(tags, sinceEpoch);
  }

  boolean areInBulk() {
    return epoch > firstOfBulk && ticker.getAsLong() - lastAddedAt < QUIET.toNanos();
  }

  long firstOfBulk() {
    return firstOfBulk;
  }

  /** Shortens the lifetime of a response that the API may still change without notice. */
  Duration cap(Duration lifetime, List<String> tags) {
    long now = ticker.getAsLong();
    boolean applying =
        applyingSince.entrySet().stream()
            .anyMatch(
                change ->
                    now - change.getValue() <= TIME_TO_APPLY.toNanos()
                        && tags.contains(change.getKey()));
    return applying ? Durations.min(lifetime, LIFETIME_WHILE_APPLYING) : lifetime;
  }

  /** The last epoch of each tag. Written under the lock, and read without it. */
  private static final class Marks {
    private final Map<String, Long> lastMarked = new ConcurrentHashMap<>();
    private final Queue<Map.Entry<String, Long>> oldestFirst = new ArrayDeque<>();

    /** Marks up to this epoch may be forgotten, so they are taken to cover everything. */
    private volatile long forgotten;

    private volatile long latest;

    void mark(Set<String> tags, long epoch) {
      for (String tag : tags) {
        latest = epoch;
        lastMarked.put(tag, epoch);
        oldestFirst.add(Map.entry(tag, epoch));
      }
      while (oldestFirst.size() > MAX_MARKS) {
        Map.Entry<String, Long> oldest = oldestFirst.remove();
        forgotten = oldest.getValue();
        lastMarked.remove(oldest.getKey(), oldest.getValue());
      }
    }

    boolean cover(List<String> tags, long sinceEpoch) {
      if (latest <= sinceEpoch) {
        return false;
      }
      for (String tag : tags) {
        if (lastMarked.getOrDefault(tag, 0L) > sinceEpoch) {
          return true;
        }
      }
      // Read after the marks, as one may have been forgotten during the loop.
      return forgotten > sinceEpoch;
    }
  }
}
