package dev.deliverysdk.internal.http;

import java.io.InterruptedIOException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.apache.hc.core5.concurrent.FutureCallback;

/** Short ways to wait for a result without blocking. */
final class Callbacks {
  private Callbacks() {}

  static <T> void onEnd(
      CompletableFuture<T> future, Consumer<T> onSuccess, Consumer<Throwable> onFailure) {
    var unused =
        future.whenComplete(
            (value, failure) -> {
              if (failure == null) {
                onSuccess.accept(value);
              } else {
                onFailure.accept(failure);
              }
            });
  }

  static <T> FutureCallback<T> of(Consumer<T> onSuccess, Consumer<Throwable> onFailure) {
    return new FutureCallback<>() {
      @Override
      public void completed(T result) {
        onSuccess.accept(result);
      }

      @Override
      public void failed(Exception cause) {
        onFailure.accept(cause);
      }

      @Override
      public void cancelled() {
        onFailure.accept(new InterruptedIOException());
      }
    };
  }
}
