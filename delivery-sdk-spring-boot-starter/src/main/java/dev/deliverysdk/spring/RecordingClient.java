package dev.deliverysdk.spring;

import dev.deliverysdk.DeliveryApiException;
import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.query.PagedQuery;
import dev.deliverysdk.query.Query;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A client that tells a web request's {@link RequestQueries} of each query that it runs. It is not
 * final, because Spring subclasses a bean for a scoped proxy or an aspect.
 */
class RecordingClient implements DeliveryClient {
  private final DeliveryClient client;
  private final @Nullable RequestQueries owner;

  /** With no owner, each query belongs to the request that its thread is working for, if any. */
  RecordingClient(DeliveryClient client, @Nullable RequestQueries owner) {
    this.client =
        client.getClass() == RecordingClient.class ? ((RecordingClient) client).client : client;
    this.owner = owner;
  }

  @Override
  public <R> R fetch(Query<R> query) {
    RequestQueries request = request();
    if (request == null) {
      return client.fetch(query);
    }
    request.queryStarted(client);
    if (!request.gathersTags()) {
      return client.fetch(query);
    }
    try {
      return request.answered(client.fetch(query.withResponse()));
    } catch (DeliveryApiException failure) {
      request.failed(query, failure);
      throw failure;
    }
  }

  @Override
  public <R> CompletableFuture<R> fetchAsync(Query<R> query) {
    RequestQueries request = request();
    if (request == null) {
      return client.fetchAsync(query);
    }
    request.queryStarted(client);
    return request.gathersTags()
        ? new RecordedCall<>(
            query, client.fetchAsync(query.withResponse()), request::answered, request)
        : new RecordedCall<>(query, client.fetchAsync(query), value -> value, request);
  }

  /** A stream belongs to the request that asked for it, whichever thread reads it. */
  @Override
  public <T> Stream<T> stream(PagedQuery<T> query) {
    if (owner != null) {
      return DeliveryClient.super.stream(query);
    }
    RequestQueries request = request();
    return (request == null ? client : new RecordingClient(client, request)).stream(query);
  }

  @Override
  public boolean isPreview() {
    return client.isPreview();
  }

  /** A request only borrows the application's client. */
  @Override
  public void close() {
    if (owner == null) {
      client.close();
    }
  }

  @Override
  public String toString() {
    return client.toString();
  }

  private @Nullable RequestQueries request() {
    return owner != null ? owner : RequestQueries.current();
  }
}
