package dev.deliverysdk.internal.engine;

import dev.deliverysdk.DeliveryApiException;
import dev.deliverysdk.DeliveryException;
import dev.deliverysdk.DeliveryMappingException;
import dev.deliverysdk.DeliveryTimeoutException;
import dev.deliverysdk.DeliveryTransportException;
import dev.deliverysdk.internal.wire.PastLimitException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Tells whoever waits for a call that the API is failing it or is silent. Thread-safe. */
public final class Trouble {
  /** An API that has not answered for this long counts as silent. */
  public static final Duration SILENCE = Duration.ofSeconds(2);

  private final CompletableFuture<DeliveryException> failed = new CompletableFuture<>();
  private final CompletableFuture<@Nullable Void> silent = new CompletableFuture<>();
  private volatile @Nullable DeliveryException lastFailure;
  private volatile long retryAt;

  /**
   * Whether a failure shows that the API is down. A 429, a 404 or a reply that is too large or does
   * not fit its model shows that it is up.
   */
  static boolean isOutage(@Nullable Throwable failure) {
    return failure instanceof DeliveryTimeoutException
        || (failure instanceof DeliveryTransportException
            && !(failure.getCause() instanceof PastLimitException))
        || (failure instanceof DeliveryApiException api
            && (api.status() >= 500 || api.status() == 408));
  }

  /** Whether an attempt that ended so had a whole reply, of any status. */
  static boolean isAnswer(@Nullable Throwable failure) {
    return failure == null
        || failure instanceof DeliveryApiException
        || failure instanceof DeliveryMappingException;
  }

  public static boolean isThrottle(@Nullable Throwable failure) {
    return failure instanceof DeliveryApiException api && api.status() == 429;
  }

  /** The wait that a failure's reply asked for, if any. */
  public static Optional<Duration> retryAfter(@Nullable Throwable failure) {
    return failure instanceof DeliveryApiException api ? api.retryAfter() : Optional.empty();
  }

  /** Completes with the first failure that is retried. */
  public CompletableFuture<DeliveryException> failed() {
    return failed;
  }

  /** Completes when the call first has to wait for a silent API. */
  public CompletableFuture<?> silent() {
    return silent;
  }

  /** Takes on the trouble of another call, for which this one waits. */
  public void follow(Trouble other) {
    var unused = other.failed.thenAccept(failure -> retrying(failure, 0));
    Futures.whenDone(other.silent, this::reportSilence);
  }

  public long nanosUntilRetry() {
    return failed.isDone() ? retryAt - System.nanoTime() : 0;
  }

  @Nullable DeliveryException lastFailure() {
    return lastFailure;
  }

  void retrying(DeliveryException failure, long inNanos) {
    lastFailure = failure;
    retryAt = System.nanoTime() + inNanos;
    failed.complete(failure);
  }

  public void reportSilence() {
    silent.complete(null);
  }
}
