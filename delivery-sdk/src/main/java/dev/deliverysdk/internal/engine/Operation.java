package dev.deliverysdk.internal.engine;

import java.util.concurrent.CompletableFuture;

/** The side of a query that only a client sees. */
public interface Operation<R> {
  Accessor<Operation<?>> OF_QUERY = new Accessor<>();

  /** Fetches what the result needs. The fetcher, not the future, carries cancellation. */
  CompletableFuture<R> run(Fetcher fetcher);
}
