package dev.deliverysdk;

import dev.deliverysdk.query.PagedQuery;
import dev.deliverysdk.query.Query;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/**
 * Runs {@link Query queries} against one environment of the Kontent.ai Delivery API.
 *
 * <p>A client is immutable and thread-safe, and owns a pool of connections. Build one, share it,
 * and close it when the application stops; its threads are daemons, so they never keep the JVM
 * alive. Every request goes through its retry policy, and every call ends by its {@code timeout}
 * with a result or a {@link DeliveryException}.
 *
 * <pre>{@code
 * try (DeliveryClient client = DeliveryClient.builder().environmentId(id).build()) {
 *   Article article = client.fetch(Query.item("on_roasts", Article.class));
 * }
 * }</pre>
 */
public interface DeliveryClient extends AutoCloseable {
  /** Starts a client, which needs nothing but an environment ID. */
  static DeliveryClientBuilder builder() {
    return new DeliveryClientBuilder();
  }

  /**
   * Runs a query and waits for its result. Interrupting the thread ends the call at once, with
   * {@link StopReason#INTERRUPTED}.
   *
   * @throws DeliveryException if the call fails
   * @throws IllegalArgumentException if the URL would be longer than the API accepts
   */
  <R> R fetch(Query<R> query);

  /**
   * Starts a query without blocking. The call holds no thread while it waits. Cancelling this
   * future, though not one derived from it, ends the request and its retries. Callbacks run on the
   * client's {@link DeliveryClientBuilder#executor executor}, and may block, even on this client.
   *
   * @return the result, or a {@link DeliveryException}
   * @throws IllegalArgumentException if the URL would be longer than the API accepts
   */
  <R> CompletableFuture<R> fetchAsync(Query<R> query);

  /**
   * Streams a listing, fetching each page when its first item is needed. Each page is a call with
   * its own deadline, and its failure is thrown from the stream's terminal operation. The stream
   * holds no resource, so it need not be closed.
   */
  default <T> Stream<T> stream(PagedQuery<T> query) {
    return StreamSupport.stream(new PageSpliterator<>(this, query.inPages()), false);
  }

  /** Whether this client gives drafts, which no visitor or shared cache may get. */
  default boolean isPreview() {
    return false;
  }

  /**
   * Fails all pending and later calls with {@link StopReason#CLOSED}, and frees threads and
   * sockets.
   */
  @Override
  void close();
}
