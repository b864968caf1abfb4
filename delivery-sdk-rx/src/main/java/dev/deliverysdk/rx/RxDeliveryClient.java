package dev.deliverysdk.rx;

import static java.util.Objects.requireNonNull;

import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.DeliveryException;
import dev.deliverysdk.query.PagedQuery;
import dev.deliverysdk.query.Query;
import io.reactivex.rxjava3.core.Flowable;
import io.reactivex.rxjava3.core.Observable;
import io.reactivex.rxjava3.core.Single;
import java.util.concurrent.CompletableFuture;

/**
 * A {@link DeliveryClient} as RxJava sources, with the same retries, deadlines and errors.
 * Immutable and thread-safe.
 *
 * <p>Every source is cold: each subscription makes its own calls, and subscribing never blocks.
 * Disposing cancels the request and its retries. A failure arrives as the {@link DeliveryException}
 * itself, and is dropped if the subscriber has gone. Results arrive on the client's worker threads,
 * or from its cache on the subscriber's own.
 */
public final class RxDeliveryClient {
  private final DeliveryClient client;

  private RxDeliveryClient(DeliveryClient client) {
    this.client = client;
  }

  /** Wraps a client, which stays yours to close. */
  public static RxDeliveryClient from(DeliveryClient client) {
    return new RxDeliveryClient(requireNonNull(client));
  }

  /** Emits the query's one result and completes. */
  public <R> Observable<R> fetch(Query<R> query) {
    return single(query).toObservable();
  }

  /** Gives the query's result. */
  public <R> Single<R> single(Query<R> query) {
    requireNonNull(query);
    // Not fromCompletionStage, which would leave the call running when disposed.
    return Single.create(
        emitter -> {
          CompletableFuture<R> call = client.fetchAsync(query);
          emitter.setCancellable(() -> call.cancel(false));
          var unused =
              call.whenComplete(
                  (value, failure) -> {
                    if (failure == null) {
                      emitter.onSuccess(value);
                    } else {
                      emitter.tryOnError(failure);
                    }
                  });
        });
  }

  /** Emits every item of a listing, fetching each page once the last has been emitted. */
  public <T> Observable<T> stream(PagedQuery<T> query) {
    return flowable(query).toObservable();
  }

  /**
   * Emits every item of a listing, fetching a page only when there is demand for its first item.
   */
  public <T> Flowable<T> flowable(PagedQuery<T> query) {
    PagedQuery<T> first = query.inPages();
    return Flowable.fromPublisher(
        subscriber -> new PageSubscription<>(client, first, subscriber).start());
  }
}
