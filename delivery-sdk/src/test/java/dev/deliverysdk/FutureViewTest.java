package dev.deliverysdk;

import dev.deliverysdk.query.Page;
import dev.deliverysdk.query.PagedQuery;
import dev.deliverysdk.query.Query;
import dev.deliverysdk.support.ViewContract;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;

class FutureViewTest extends ViewContract {
  @Override
  protected <R> Running<R> start(DeliveryClient client, Query<R> query) {
    CompletableFuture<R> future = client.fetchAsync(query);
    return new Running<>(future, () -> future.cancel(false));
  }

  @Override
  protected <T> void stream(DeliveryClient client, PagedQuery<T> query, Consumer<T> sink) {
    try {
      for (Optional<PagedQuery<T>> next = Optional.of(query.inPages()); next.isPresent(); ) {
        Page<T> page = client.fetchAsync(next.get()).join();
        page.items().forEach(sink);
        next = page.next();
      }
    } catch (CompletionException e) {
      throw (DeliveryException) e.getCause();
    }
  }
}
