package dev.deliverysdk.query;

import dev.deliverysdk.internal.wire.Request;
import java.time.Duration;
import java.util.Optional;

/** A query for a listing. Fetching it gives one {@link Page}; streaming it gives all its items. */
public sealed class PagedQuery<T> extends Query<Page<T>> permits ListingQuery {
  final Paging<T> paging;

  PagedQuery(Request request, Paging<T> paging) {
    super(request, paging);
    this.paging = paging;
  }

  /**
   * Asks for at most this many in all, whether fetched or streamed. By default there is no limit.
   */
  public PagedQuery<T> limit(int count) {
    return with(request, paging.range().withLimit(count));
  }

  /**
   * Gives the first page of a stream: following {@link Page#next()} from it yields what the stream
   * would, in requests of bounded size, and ends at the {@link #limit}. The client's cache answers
   * only if there is no second page.
   */
  public final PagedQuery<T> inPages() {
    return with(request, paging.range().paged());
  }

  /** Gives the first match, if there is one. */
  public final Query<Optional<T>> first() {
    return new Query<>(request, new Plans.First<>(limit(1).paging));
  }

  @Override
  public PagedQuery<T> header(String name, String value) {
    return (PagedQuery<T>) super.header(name, value);
  }

  @Override
  public PagedQuery<T> parameter(String name, String value) {
    return (PagedQuery<T>) super.parameter(name, value);
  }

  @Override
  public PagedQuery<T> cacheFor(Duration lifetime) {
    return (PagedQuery<T>) super.cacheFor(lifetime);
  }

  @Override
  public PagedQuery<T> skipCache() {
    return (PagedQuery<T>) super.skipCache();
  }

  @Override
  public PagedQuery<T> waitForNewContent() {
    return (PagedQuery<T>) super.waitForNewContent();
  }

  PagedQuery<T> with(Request changed, PageRange range) {
    return new PagedQuery<>(changed, paging.with(range));
  }

  @Override
  PagedQuery<T> with(Request changed) {
    return with(changed, paging.range());
  }
}
