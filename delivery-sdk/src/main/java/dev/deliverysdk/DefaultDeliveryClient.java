package dev.deliverysdk;

import dev.deliverysdk.internal.engine.Engine;
import dev.deliverysdk.internal.engine.Operation;
import dev.deliverysdk.query.Query;
import java.util.concurrent.CompletableFuture;

/** The client that the builder makes. */
final class DefaultDeliveryClient implements DeliveryClient {
  private final Engine engine;

  DefaultDeliveryClient(Engine engine) {
    this.engine = engine;
  }

  @Override
  public <R> R fetch(Query<R> query) {
    return engine.await(operationOf(query));
  }

  @Override
  public <R> CompletableFuture<R> fetchAsync(Query<R> query) {
    return engine.start(operationOf(query));
  }

  @Override
  public void close() {
    engine.close();
  }

  @Override
  public String toString() {
    return "DeliveryClient[" + engine + "]";
  }

  @SuppressWarnings("unchecked") // A query's operation gives the query's result.
  private static <R> Operation<R> operationOf(Query<R> query) {
    return (Operation<R>) Operation.OF_QUERY.of(query);
  }
}
