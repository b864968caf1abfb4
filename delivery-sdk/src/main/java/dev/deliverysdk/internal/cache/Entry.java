package dev.deliverysdk.internal.cache;

import dev.deliverysdk.internal.wire.Pair;
import dev.deliverysdk.internal.wire.Reply;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicBoolean;

/** A decoded result, what it depends on, and its times, which are all in nanoseconds. */
public final class Entry<V> {
  /** An entry is refreshed within this last part of its lifetime, if it is read then. */
  static final double REFRESH_SHARE = 0.25;

  private static final int OVERHEAD_BYTES = 1024;
  private static final int BYTES_PER_TAG = 80;

  final List<String> tags;
  final int weight;
  final long requestedAt;
  final long storedAt = System.nanoTime();
  final long freshFor;

  /** The latest invalidation that is known not to cover this entry. */
  volatile long validAsOf;

  private final V value;
  private final List<Pair> headers;
  private final boolean outdated;
  private final long refreshAfter;
  private final AtomicBoolean refreshClaimed = new AtomicBoolean();
  private volatile long pausedUntil = storedAt;

  /**
   * Makes an entry that is fresh from now.
   *
   * @param lifetime that of a new response, of which {@code freshFor} is left
   */
  Entry(V value, Reply reply, Dependencies found, Ticket ticket, long freshFor, long lifetime) {
    this.value = value;
    this.headers = reply.headers();
    this.outdated = reply.isOutdated();
    this.tags = found.tags();
    this.weight =
        (int)
            Math.min(
                Integer.MAX_VALUE,
                found.bodyBytes() + OVERHEAD_BYTES + (long) BYTES_PER_TAG * tags.size());
    this.requestedAt = ticket.takenAt();
    this.validAsOf = ticket.epoch();
    this.freshFor = freshFor;
    // At random, so that one instance refreshes first and the others find its response.
    double share = ThreadLocalRandom.current().nextDouble(0.8 * REFRESH_SHARE, REFRESH_SHARE);
    this.refreshAfter = outdated ? freshFor : freshFor - (long) (share * lifetime);
  }

  public V value() {
    return value;
  }

  public List<Pair> headers() {
    return headers;
  }

  /** Whether the CDN said that newer content exists. */
  public boolean isOutdated() {
    return outdated;
  }

  /** True for one caller, late in the entry's life. A refresh that fails is not repeated. */
  public boolean claimRefresh(long now) {
    return now - storedAt >= refreshAfter
        && !refreshClaimed.get()
        && refreshClaimed.compareAndSet(false, true);
  }

  /** Notes that the API wants no request for this entry for a while. */
  public void pauseFor(long nanos) {
    pausedUntil = System.nanoTime() + nanos;
  }

  public boolean isPaused(long now) {
    return pausedUntil - now > 0;
  }
}
