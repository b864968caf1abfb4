package dev.deliverysdk.query;

import dev.deliverysdk.DeliveryApiException;
import dev.deliverysdk.internal.engine.Fetched;
import dev.deliverysdk.internal.engine.Fetcher;
import dev.deliverysdk.internal.mapping.ItemDecoders;
import dev.deliverysdk.internal.mapping.Model;
import dev.deliverysdk.internal.wire.Request;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** A query for one item. A missing item is a {@link DeliveryApiException} with status 404. */
public final class ItemQuery<T> extends Query<T> implements ContentOptions<ItemQuery<T>> {
  private final Model<T> model;

  ItemQuery(Request request, Model<T> model) {
    super(request);
    this.model = model;
  }

  /** Includes linked items up to this many links away. The default is 1. */
  public ItemQuery<T> depth(int depth) {
    return with(Edits.depth(request, depth));
  }

  /**
   * Gives an empty result if the item is missing. Any other 404, as for a wrong environment, fails.
   */
  public Query<Optional<T>> optional() {
    return ApiError.ITEM_NOT_FOUND.asEmpty(this);
  }

  @Override
  public ItemQuery<T> onlyModelElements() {
    return with(Edits.keepOnly(request, model.elementsWithLinks()));
  }

  @Override
  CompletableFuture<T> run(Fetcher fetcher) {
    return fetcher.fetch(request, new ItemDecoders.One<>(model)).thenApply(Fetched::value);
  }

  @Override
  Object details() {
    return model;
  }

  @Override
  ItemQuery<T> with(Request changed) {
    return new ItemQuery<>(changed, model);
  }
}
