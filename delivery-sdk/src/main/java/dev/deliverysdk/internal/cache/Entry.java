package dev.deliverysdk.internal.cache;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.deliverysdk.DeliveryApiException;
import dev.deliverysdk.StopReason;
import dev.deliverysdk.internal.engine.Fetched;
import dev.deliverysdk.internal.mapping.Dependencies;
import dev.deliverysdk.internal.mapping.Tagged;
import dev.deliverysdk.internal.wire.Pair;
import dev.deliverysdk.internal.wire.Request;
import dev.deliverysdk.internal.wire.TagNames;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;

/** A decoded result or a 404, with what it depends on. Times are those of the cache's ticker. */
final class Entry<V> {
  /** How long an entry is fresh when newer content may be going unseen. */
  static final Duration BRIEF = Duration.ofSeconds(2);

  private static final Duration MISSING_LIFETIME = Duration.ofSeconds(10);

  /** An entry is refreshed within this last part of its lifetime, if it is read then. */
  private static final double REFRESH_SHARE = 0.25;

  private static final int OVERHEAD_BYTES = 2048;

  private final Answer<V> answer;
  private final Dependencies dependencies;
  private final Moment asked;
  private final long storedAt;
  private final long freshFor;
  private final long refreshAfter;
  private final AtomicBoolean refreshClaimed = new AtomicBoolean();

  /** The invalidations up to this one have been compared with the entry. */
  private volatile long checkedEpoch;

  private volatile boolean changed;
  private volatile boolean holdsChangedItem;
  private volatile boolean withdrawn;
  private volatile boolean failed;
  private volatile long pausedUntil;

  private sealed interface Answer<V> {}

  private record Found<V>(
      Supplier<V> value, List<Pair> headers, boolean cdnStale, boolean emptyListing, String ownTag)
      implements Answer<V> {}

  private record Missing<V>(DeliveryApiException notFound) implements Answer<V> {}

  private Entry(
      Answer<V> answer,
      Dependencies dependencies,
      Moment asked,
      long now,
      long freshFor,
      long refreshAfter) {
    this.answer = answer;
    this.dependencies = dependencies;
    this.asked = asked;
    this.checkedEpoch = asked.epoch();
    this.storedAt = now;
    this.pausedUntil = now;
    this.freshFor = freshFor;
    this.refreshAfter = refreshAfter;
  }

  /**
   * Makes an entry that is fresh from now.
   *
   * @param lifetime that of a new response, of which a stored one has only some {@code left}
   */
  static <V> Entry<V> of(
      Request request,
      Tagged<V> tagged,
      String ownTag,
      Moment asked,
      long now,
      Duration left,
      Duration lifetime) {
    boolean cdnStale = tagged.reply().isOutdated();
    boolean emptyListing =
        request.endpoint().listsItems() && tagged.dependencies().held().isEmpty();
    long freshFor = cdnStale ? Math.min(left.toNanos(), BRIEF.toNanos()) : left.toNanos();
    // At random, so that one instance refreshes first and the others find its response.
    double share = ThreadLocalRandom.current().nextDouble(0.8 * REFRESH_SHARE, REFRESH_SHARE);
    return new Entry<>(
        new Found<>(
            tagged.forEachCaller(), tagged.reply().headers(), cdnStale, emptyListing, ownTag),
        tagged.dependencies(),
        asked,
        now,
        freshFor,
        cdnStale ? freshFor : freshFor - (long) (share * lifetime.toNanos()));
  }

  static <V> Entry<V> missing(
      Request request, DeliveryApiException notFound, Moment asked, long now, Duration lifetime) {
    long freshFor = Math.min(lifetime.toNanos(), MISSING_LIFETIME.toNanos());
    return new Entry<>(
        new Missing<>(notFound),
        new Dependencies(Dependencies.ofRequest(request), List.of(), 0),
        asked,
        now,
        freshFor,
        freshFor);
  }

  static boolean isDueForRefresh(Duration left, Duration lifetime) {
    return left.toNanos() <= REFRESH_SHARE * lifetime.toNanos();
  }

  CompletableFuture<Fetched<V>> serve(int attempts, boolean stale, boolean fromCache) {
    return answer instanceof Found<V> found
        ? completedFuture(
            new Fetched<>(
                found.value().get(),
                found.headers(),
                attempts,
                stale || found.cdnStale(),
                fromCache,
                tags()))
        : failedFuture(
            ((Missing<V>) answer).notFound().stopped(attempts, StopReason.NOT_RETRYABLE));
  }

  /** Catches up with the invalidations, which touch no entry themselves. */
  void check(Invalidations invalidations) {
    long since = checkedEpoch;
    long epoch = invalidations.epoch();
    if (since == epoch) {
      return;
    }
    if (answer instanceof Found<V> found
        && (invalidations.withdrew(dependencies.held(), since)
            || invalidations.withdrew(List.of(TagNames.EVERYTHING, found.ownTag()), since))) {
      withdrawn = true;
    } else if (invalidations.outdated(tags(), since)) {
      holdsChangedItem = holdsChangedItem || invalidations.outdated(dependencies.held(), since);
      changed = true;
      // The change may be the one that mends what made the last fetch fail.
      pausedUntil = storedAt;
    }
    checkedEpoch = epoch;
  }

  List<String> tags() {
    return dependencies.tags();
  }

  int weight() {
    return (int) Math.min(Integer.MAX_VALUE, dependencies.heapBytes() + OVERHEAD_BYTES);
  }

  long fetchEpoch() {
    return asked.epoch();
  }

  boolean isNewerThan(Moment moment) {
    return asked.sequence() > moment.sequence();
  }

  boolean isNewerThan(Entry<?> other) {
    return isNewerThan(other.asked);
  }

  long age(long now) {
    return now - storedAt;
  }

  /** Negative once it has expired. */
  long lifeLeft(long now) {
    return freshFor - age(now);
  }

  boolean isChanged() {
    return changed;
  }

  boolean holdsChangedItem() {
    return holdsChangedItem;
  }

  boolean isWithdrawn() {
    return withdrawn;
  }

  /** Whether the CDN knew of newer content, or the last attempt to renew the entry failed. */
  boolean isInDoubt() {
    return failed || (answer instanceof Found<V> found && found.cdnStale());
  }

  boolean isMissing() {
    return answer instanceof Missing;
  }

  /** Whether it is a 404 or an empty listing, of which bots can cause any number. */
  boolean foundNothing() {
    return !(answer instanceof Found<V> found) || found.emptyListing();
  }

  /** True for one caller, late in the entry's life. A refresh that fails is not repeated. */
  boolean claimRefresh(long now) {
    return age(now) >= refreshAfter
        && !refreshClaimed.get()
        && refreshClaimed.compareAndSet(false, true);
  }

  void pauseUntil(long time) {
    failed = true;
    pausedUntil = time;
  }

  boolean isPaused(long now) {
    return pausedUntil - now > 0;
  }
}
