package dev.deliverysdk;

import java.time.Duration;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CancellationException;

/**
 * Observes calls, for metrics and tracing. A call is one {@code fetch}, or one page of a stream.
 *
 * <p>{@link #onCallStart} runs on the thread that makes the call and {@link #onCallEnd} comes last,
 * before the caller sees the result. One call's events arrive one at a time, never on an I/O
 * thread; different calls' events arrive concurrently. A listener that blocks delays only its own
 * call, as long as fewer than 120 block at once, and whatever it throws is logged and ignored.
 *
 * <p>With a cache, the calls are the cache's own fetches: each is reported once, however many
 * callers share it, and may end after they have left. One that the shared store answers has no
 * attempts. A hit in memory is no call; {@code DeliveryCache.stats()} counts those.
 */
public interface DeliveryListener {
  /** A call begins. */
  default void onCallStart(Call call) {}

  /** An attempt has succeeded or failed. */
  default void onAttempt(Attempt attempt) {}

  /** A retry's delay begins, or a wait in a queue, whose length isn't known ahead, ends. */
  default void onWait(Wait wait) {}

  /** A call has succeeded, failed or been cancelled. */
  default void onCallEnd(CallEnd end) {}

  /**
   * Identifies a call across its events.
   *
   * @param id unique within this JVM
   * @param endpoint one of a few fixed names, such as {@code item} or {@code items}; fit for a tag
   * @param path the path below the environment, such as {@code /items/home}, with no query string
   * @param background whether the cache began it by itself, to refresh an entry or to follow Sync
   */
  record Call(long id, String endpoint, String path, boolean background) {}

  /**
   * One request and its outcome.
   *
   * @param number counts from 1 within the call
   * @param status the HTTP status, if a reply arrived
   * @param latency from asking for a connection to the decoded reply
   */
  record Attempt(
      Call call,
      int number,
      OptionalInt status,
      Duration latency,
      Optional<DeliveryException> failure) {}

  /** Time that a call spends before an attempt. */
  record Wait(Call call, Kind kind, Duration duration) {
    /** What the call waits for. */
    public enum Kind {
      /** The retry policy's delay, after a failure that named no wait. */
      BACKOFF,
      /** The retry policy's delay, after a reply with a usable {@code Retry-After}. */
      RETRY_AFTER,
      /** Its turn among the client's throttled calls. */
      THROTTLE_LANE,
      /** A permit from the client's rate limit. */
      RATE_LIMIT
    }
  }

  /**
   * The end of a call.
   *
   * @param lastAttemptLatency what the API took the last time; zero if no attempt finished
   * @param total what the caller waited, with all attempts and waits
   * @param failure a {@link DeliveryException}, or a {@link CancellationException} if cancelled
   */
  record CallEnd(
      Call call,
      int attempts,
      Duration lastAttemptLatency,
      Duration total,
      Optional<Throwable> failure) {}
}
