package dev.deliverysdk.query;

import dev.deliverysdk.DeliveryApiException;
import dev.deliverysdk.internal.engine.Futures;
import dev.deliverysdk.internal.wire.Request;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** The API's errors that a query can make something of. */
enum ApiError {
  TOO_MANY_ITEMS,

  /** What the request names is missing, as opposed to its environment or its route. */
  NOT_FOUND;

  /** Goes on with the fallback if the request's result fails with this error. */
  <R> CompletableFuture<R> recover(
      CompletableFuture<R> result, Request request, Supplier<CompletableFuture<R>> fallback) {
    return result.exceptionallyCompose(
        failure ->
            Futures.unwrap(failure) instanceof DeliveryApiException error && matches(error, request)
                ? fallback.get()
                : CompletableFuture.failedFuture(failure));
  }

  private boolean matches(DeliveryApiException error, Request request) {
    int code = error.errorCode().orElse(0);
    if (this == TOO_MANY_ITEMS) {
      return error.status() == 400 && code == 6;
    }
    return error.status() == 404
        && switch (request.endpoint()) {
          case ITEM -> code == 100;
          case TYPE -> code == 101;
          // An element is missing if its type is.
          case TYPE_ELEMENT -> code == 101 || code == 102;
          case TAXONOMY -> code == 104;
          default -> false;
        };
  }
}
