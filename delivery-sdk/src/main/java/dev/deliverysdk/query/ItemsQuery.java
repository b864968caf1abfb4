package dev.deliverysdk.query;

import dev.deliverysdk.internal.mapping.Decoder;
import dev.deliverysdk.internal.mapping.ItemDecoders;
import dev.deliverysdk.internal.mapping.Listing;
import dev.deliverysdk.internal.mapping.Model;
import dev.deliverysdk.internal.wire.Request;
import java.util.Collection;
import java.util.List;

/** A query for a filtered, ordered listing of items, with their linked items. */
public final class ItemsQuery<T> extends OffsetQuery<T, ItemsQuery<T>>
    implements ListingOptions<ItemsQuery<T>> {
  private final Model<T> model;

  ItemsQuery(Request request, Window window, Model<T> model) {
    super(request, window);
    this.model = model;
  }

  /** Includes linked items up to this many links away. The default is 1. */
  public ItemsQuery<T> depth(int depth) {
    return with(Edits.depth(request, depth), window);
  }

  /** Fills in {@link Page#totalCount()}, which makes the API slower. */
  public ItemsQuery<T> includeTotalCount() {
    return with(request.with("includeTotalCount", "true"), window);
  }

  /**
   * Gives the matching items with these codenames, in this order, leaving out those that are
   * missing. There may be thousands: the call splits into requests that fit the API's limits, and
   * retries each by itself. It cannot be combined with an order, a skip or a limit.
   */
  public Query<List<T>> byCodenames(Collection<String> codenames) {
    if (!window.equals(Window.ALL) || request.parameter(Order.PARAMETER) != null) {
      throw new IllegalArgumentException(
          "byCodenames gives all the items in the order asked for. Remove orderBy, skip, limit and pageSize.");
    }
    CodenameLookup<T> lookup = new CodenameLookup<>(request, model, List.copyOf(codenames));
    return new Variation<>(this, lookup, lookup::run);
  }

  @Override
  public ItemsQuery<T> onlyModelElements() {
    return with(Edits.keepOnly(request, model.elementsWithLinks()), window);
  }

  @Override
  Decoder<Listing<T>> decoder() {
    return new ItemDecoders.Many<>(model);
  }

  @Override
  ItemsQuery<T> with(Request changed, Window wanted) {
    return new ItemsQuery<>(changed, wanted, model);
  }
}
