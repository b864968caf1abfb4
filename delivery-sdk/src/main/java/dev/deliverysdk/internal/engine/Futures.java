package dev.deliverysdk.internal.engine;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What {@link CompletableFuture} lacks. Failures are passed on without their wrapper. */
public final class Futures {
  private Futures() {}

  /** Goes on from a value or from a failure, whichever there is. */
  @SuppressWarnings("FutureReturnValueIgnored") // The inner future is composed, not ignored.
  public static <T, R> CompletableFuture<R> then(
      CompletableFuture<T> first,
      BiFunction<@Nullable T, @Nullable Throwable, CompletableFuture<R>> next) {
    return first
        .handle((value, failure) -> next.apply(value, unwrap(failure)))
        .thenCompose(result -> result);
  }

  /** Makes what a step throws the failure of its future. */
  public static <T> CompletableFuture<T> catching(Supplier<CompletableFuture<T>> step) {
    return completedFuture(step).thenCompose(Supplier::get);
  }

  public static void whenDone(CompletableFuture<?> future, Runnable action) {
    var unused = future.whenComplete((value, failure) -> action.run());
  }

  public static <T> void whenDone(
      CompletableFuture<T> future, Consumer<T> onSuccess, Consumer<Throwable> onFailure) {
    var unused =
        future.whenComplete(
            (value, failure) -> {
              if (failure == null) {
                onSuccess.accept(value);
              } else {
                onFailure.accept(requireNonNull(unwrap(failure)));
              }
            });
  }

  public static <T> void forward(CompletableFuture<T> source, CompletableFuture<T> target) {
    whenDone(source, target::complete, target::completeExceptionally);
  }

  public static @Nullable Throwable unwrap(@Nullable Throwable failure) {
    return failure instanceof CompletionException && failure.getCause() != null
        ? failure.getCause()
        : failure;
  }
}
