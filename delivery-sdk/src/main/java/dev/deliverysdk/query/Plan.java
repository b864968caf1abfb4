package dev.deliverysdk.query;

import dev.deliverysdk.internal.engine.Fetcher;
import dev.deliverysdk.internal.wire.Request;
import java.util.concurrent.CompletableFuture;

/**
 * How a query gets its result from its request. Plans are values, which take part in the query's
 * equality and print as the end of its description.
 */
interface Plan<R> {
  CompletableFuture<R> run(Request request, Fetcher fetcher);

  /** The first request as it is sent, with what the plan adds to it. */
  default Request firstRequest(Request request) {
    return request;
  }
}
