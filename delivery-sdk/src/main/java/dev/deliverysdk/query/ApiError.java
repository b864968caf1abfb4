package dev.deliverysdk.query;

import dev.deliverysdk.DeliveryApiException;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;

/** The API's errors that a query can make something of. */
enum ApiError {
  TOO_MANY_ITEMS(400, 6),
  ITEM_NOT_FOUND(404, 100),
  TYPE_NOT_FOUND(404, 101),
  ELEMENT_NOT_FOUND(404, 102),
  TAXONOMY_NOT_FOUND(404, 104);

  private final int status;
  private final int code;

  ApiError(int status, int code) {
    this.status = status;
    this.code = code;
  }

  /** Goes on with the fallback if the result fails with this error. */
  <R> CompletableFuture<R> recover(
      CompletableFuture<R> result, Supplier<CompletableFuture<R>> fallback) {
    return result.exceptionallyCompose(
        failure -> matches(failure) ? fallback.get() : CompletableFuture.failedFuture(failure));
  }

  /** Gives an empty result in place of this error. */
  <R> Query<Optional<R>> asEmpty(Query<R> query) {
    return new Variation<>(
        query,
        this,
        fetcher ->
            recover(
                query.run(fetcher).thenApply(Optional::of),
                () -> CompletableFuture.completedFuture(Optional.empty())));
  }

  private boolean matches(Throwable failure) {
    Throwable cause = failure instanceof CompletionException ? failure.getCause() : failure;
    boolean exact =
        cause instanceof DeliveryApiException api
            && api.status() == status
            && api.errorCode().equals(OptionalInt.of(code));
    // An element is missing if its type is.
    return exact || (this == ELEMENT_NOT_FOUND && TYPE_NOT_FOUND.matches(failure));
  }
}
