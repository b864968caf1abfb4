package dev.deliverysdk.query;

import dev.deliverysdk.DeliveryMappingException;
import dev.deliverysdk.content.SkippedItem;
import dev.deliverysdk.internal.engine.Fetched;
import dev.deliverysdk.internal.engine.Fetcher;
import dev.deliverysdk.internal.mapping.Listing;
import dev.deliverysdk.internal.mapping.Pagination;
import dev.deliverysdk.internal.mapping.ResponseDecoder;
import dev.deliverysdk.internal.wire.Request;
import java.io.Serializable;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Fetches one page of a listing, and works out the query for the next.
 *
 * <p>Most listings page by position, with {@code skip} and {@code limit}. The feed and used-in page
 * by token and take neither, so there the range is cut out of the server's page after it arrives.
 * An item that was left out as unfit keeps its position either way.
 */
record Paging<T>(Class<T> type, PageRange range) implements Plan<Page<T>>, Serializable {
  private static final Logger LOG = LoggerFactory.getLogger("dev.deliverysdk.mapping");

  /** No response holds more. It stands in for a limit, without which the API ignores a skip. */
  private static final int MOST_ITEMS = 2000;

  Paging<T> with(PageRange wanted) {
    return new Paging<>(type, wanted);
  }

  @Override
  public CompletableFuture<Page<T>> run(Request request, Fetcher fetcher) {
    CompletableFuture<Page<T>> page =
        fetcher
            .fetch(firstRequest(request), new ResponseDecoder<>(type))
            .thenCompose(fetched -> pageOfOneAge(request, fetched, fetcher));
    if (!range.inPages() || range.size() == 1 || request.endpoint().pagesByToken()) {
      return page;
    }
    return ApiError.TOO_MANY_ITEMS.recover(
        page, request, () -> with(range.withPageSize(range.size() / 2)).run(request, fetcher));
  }

  @Override
  public Request firstRequest(Request request) {
    boolean unlimited = range.size() == PageRange.NO_LIMIT;
    if (request.endpoint().pagesByToken() || (unlimited && range.skip() == 0 && !range.inPages())) {
      return request;
    }
    Request skipping =
        range.skip() == 0 ? request : request.with("skip", Integer.toString(range.skip()));
    return skipping.with("limit", Integer.toString(unlimited ? MOST_ITEMS : range.size()));
  }

  @Override
  public String toString() {
    return "Page<" + type.getSimpleName() + ">" + (range.equals(PageRange.ALL) ? "" : " " + range);
  }

  /**
   * Items move between pages when editors publish, so a cached page followed by a new one could
   * lose an item that nobody touched. Hence the cache serves only a stream that fits one page.
   */
  private CompletableFuture<Page<T>> pageOfOneAge(
      Request request, Fetched<Listing<T>> fetched, Fetcher fetcher) {
    Request onward = range.inPages() ? request.withCacheLifetime(Duration.ZERO) : request;
    Page<T> page =
        request.endpoint().pagesByToken()
            ? pageByToken(onward, fetched.value())
            : pageByPosition(onward, fetched.value());
    if (range.inPages() && fetched.fromCache() && page.next().isPresent()) {
      return run(onward, fetcher);
    }
    // A stream shows only the items of its pages.
    if (range.inPages() && request.skipsUnfitItems() && !page.skipped().isEmpty()) {
      LOG.warn(
          "{} left out: {}", request, page.skipped().stream().map(SkippedItem::reason).toList());
    }
    return CompletableFuture.completedFuture(page);
  }

  private Page<T> pageByPosition(Request request, Listing<T> listing) {
    int count = listing.entries().size();
    Pagination pagination = listing.pagination();
    if (range.inPages() && count >= range.size() && !pagination.stated()) {
      throw new DeliveryMappingException(
          "The reply to " + request + " does not say whether more pages follow.", null);
    }
    if (count == 0 && pagination.hasMore()) {
      throw new DeliveryMappingException(
          "The reply to " + request + " is an empty page that promises more.", null);
    }
    Optional<PagedQuery<T>> next =
        range.after(count).filter(rest -> pagination.hasMore()).map(rest -> query(request, rest));
    return new Page<>(
        listing.items(), next, pagination.totalCount(), Optional.empty(), listing.skipped());
  }

  private Page<T> pageByToken(Request request, Listing<T> listing) {
    Listing<T> wanted = listing.cut(range.skip(), range.limit());
    int count = wanted.entries().size();
    boolean stopsShort = range.skip() + count < listing.entries().size();
    // Resuming from the server's token would skip what was cut off.
    Optional<String> token = stopsShort ? Optional.empty() : listing.continuation();
    Optional<PagedQuery<T>> next =
        range
            .after(count)
            .flatMap(
                rest ->
                    stopsShort
                        ? Optional.of(query(request, rest))
                        : token.map(
                            from -> query(Edits.continuation(request, from), rest.withSkip(0))));
    return new Page<>(wanted.items(), next, OptionalInt.empty(), token, wanted.skipped());
  }

  private PagedQuery<T> query(Request request, PageRange wanted) {
    return new PagedQuery<>(request, with(wanted));
  }
}
