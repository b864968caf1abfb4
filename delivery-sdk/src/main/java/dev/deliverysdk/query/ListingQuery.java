package dev.deliverysdk.query;

import dev.deliverysdk.internal.wire.Request;
import java.time.Duration;

/**
 * A listing whose options can be given in any order, as each returns the same kind of query.
 *
 * @param <Q> the kind of query
 */
@SuppressWarnings("unchecked") // Each subclass names itself as Q, and makes one in with().
public abstract sealed class ListingQuery<T, Q extends ListingQuery<T, Q>> extends PagedQuery<T>
    permits FeedQuery, ItemsQuery, SchemaListQuery, UsedInQuery {
  ListingQuery(Request request, Paging<T> paging) {
    super(request, paging);
  }

  @Override
  public Q limit(int count) {
    return (Q) super.limit(count);
  }

  @Override
  public Q header(String name, String value) {
    return (Q) super.header(name, value);
  }

  @Override
  public Q parameter(String name, String value) {
    return (Q) super.parameter(name, value);
  }

  @Override
  public Q cacheFor(Duration lifetime) {
    return (Q) super.cacheFor(lifetime);
  }

  @Override
  public Q skipCache() {
    return (Q) super.skipCache();
  }

  @Override
  public Q waitForNewContent() {
    return (Q) super.waitForNewContent();
  }

  @Override
  final Q with(Request changed) {
    return with(changed, paging.range());
  }

  @Override
  abstract Q with(Request changed, PageRange range);
}
