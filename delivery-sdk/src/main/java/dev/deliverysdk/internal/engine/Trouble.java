package dev.deliverysdk.internal.engine;

import dev.deliverysdk.DeliveryException;
import java.time.Duration;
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
