package dev.deliverysdk.query;

import dev.deliverysdk.internal.mapping.Model;
import dev.deliverysdk.internal.wire.Request;
import java.util.Collection;
import java.util.List;

/**
 * A query for a filtered, ordered listing of items, with their linked items. Fetched with no limit,
 * it asks for everything in one response.
 */
public final class ItemsQuery<T> extends ListingQuery<T, ItemsQuery<T>>
    implements ListingOptions<ItemsQuery<T>> {
  ItemsQuery(Request request, Paging<T> paging) {
    super(request, paging);
  }

  /** Includes linked items up to this many links away. The default is 1. */
  public ItemsQuery<T> depth(int depth) {
    return with(Edits.depth(request, depth));
  }

  /** Leaves out this many from the start. */
  public ItemsQuery<T> skip(int count) {
    return with(request, paging.range().withSkip(count));
  }

  /**
   * Sets how many a stream asks for at a time. The default is 100. A stream halves it whenever a
   * page, with its linked items, would exceed the API's cap of 2,000 items.
   */
  public ItemsQuery<T> pageSize(int count) {
    return with(request, paging.range().withPageSize(count));
  }

  /** Fills in {@link Page#totalCount()}, which makes the API slower. */
  public ItemsQuery<T> includeTotalCount() {
    return with(request.with("includeTotalCount", "true"));
  }

  /**
   * Gives the matching items with these codenames, in this order, leaving out those that are
   * missing. There may be thousands: the call splits into requests that fit the API's limits, and
   * retries each by itself. It cannot be combined with an order, a skip or a limit.
   */
  public Query<List<T>> byCodenames(Collection<String> codenames) {
    if (!paging.range().equals(PageRange.ALL) || request.parameter(Edits.ORDER) != null) {
      throw new IllegalArgumentException(
          "byCodenames gives all the items in the order asked for. Remove orderBy, skip, limit and pageSize.");
    }
    return new Query<>(request, new CodenameLookup<>(paging.type(), List.copyOf(codenames)));
  }

  @Override
  public ItemsQuery<T> onlyModelElements() {
    return with(Edits.keepOnly(request, Model.of(paging.type()).elementsWithLinks()));
  }

  @Override
  ItemsQuery<T> with(Request changed, PageRange range) {
    return new ItemsQuery<>(changed, paging.with(range));
  }
}
