package dev.deliverysdk.internal.http;

import java.io.InterruptedIOException;
import java.util.function.Consumer;
import org.apache.hc.core5.concurrent.FutureCallback;

/** HttpCore's kind of callback, made of two functions. */
record Outcome<T>(Consumer<T> onSuccess, Consumer<Throwable> onFailure)
    implements FutureCallback<T> {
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
}
