package dev.deliverysdk.query;

import dev.deliverysdk.internal.mapping.Decoder;
import dev.deliverysdk.internal.mapping.ItemDecoders;
import dev.deliverysdk.internal.mapping.Listing;
import dev.deliverysdk.internal.mapping.Model;
import dev.deliverysdk.internal.wire.Request;

/**
 * A query for every matching item in one language: the only listing that the API guarantees to be
 * complete. It brings components but no linked items, so those are all {@code missing()}.
 */
public final class FeedQuery<T> extends TokenQuery<T, FeedQuery<T>>
    implements ListingOptions<FeedQuery<T>> {
  private final Model<T> model;

  FeedQuery(Request request, Window window, Model<T> model) {
    super(request, window);
    this.model = model;
  }

  @Override
  public FeedQuery<T> onlyModelElements() {
    return with(Edits.keepOnly(request, model.ownElements()), window);
  }

  @Override
  Decoder<Listing<T>> decoder() {
    return new ItemDecoders.Many<>(model);
  }

  @Override
  FeedQuery<T> with(Request changed, Window wanted) {
    return new FeedQuery<>(changed, wanted, model);
  }
}
