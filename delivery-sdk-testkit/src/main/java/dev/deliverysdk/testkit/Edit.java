package dev.deliverysdk.testkit;

import static java.util.Objects.requireNonNullElse;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;

/**
 * An edit that was made. Requests and sync already see it; its webhooks may still be on their way.
 * Thread-safe.
 */
public final class Edit {
  private final CompletableFuture<Void> delivered;

  Edit(CompletableFuture<Void> delivered) {
    this.delivered = delivered;
  }

  /**
   * Completes when every webhook for this edit has been answered with 2xx, which is at once if
   * there are none. Fails with {@link IllegalStateException} if one was refused or couldn't be
   * delivered.
   */
  public CompletableFuture<Void> webhooksDelivered() {
    return delivered.copy();
  }

  /**
   * Waits for {@link #webhooksDelivered}. A receiver has 60 seconds for each webhook.
   *
   * @throws IllegalStateException if a webhook was refused or couldn't be delivered
   */
  public void awaitWebhooks() {
    try {
      delivered.get();
    } catch (ExecutionException e) {
      throw new IllegalStateException(
          requireNonNullElse(e.getCause(), e).getMessage(), e.getCause());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("Interrupted while waiting for webhooks", e);
    }
  }
}
