package dev.deliverysdk.internal.plan;

import java.util.concurrent.CompletableFuture;

/**
 * The side of a query that only a client sees.
 *
 * @hidden
 */
@SuppressWarnings("InvalidBlockTag") // Javadoc knows @hidden; Error Prone does not.
public abstract class Operation<R> {
  /** Fetches what the result needs. The fetcher, not the future, carries cancellation. */
  protected abstract CompletableFuture<R> start(Fetcher fetcher);
}
