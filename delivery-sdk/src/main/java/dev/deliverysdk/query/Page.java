package dev.deliverysdk.query;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.deliverysdk.content.SkippedItem;
import dev.deliverysdk.internal.mapping.ResultItems;
import dev.deliverysdk.internal.wire.Request;
import dev.deliverysdk.internal.wire.StoredRecord;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * One response's worth of a listing. Immutable.
 *
 * <p>A page is serializable if its items are.
 *
 * @param next the query for as many again, or empty at the end of the listing. The pages of {@link
 *     PagedQuery#inPages()} also end at the limit.
 * @param totalCount how many items match in all, if the query asked
 * @param continuation the token with which a feed or used-in query resumes after this page
 * @param skipped the items that {@link ContentOptions#skipUnfitItems()} left out, linked ones too
 */
@JsonIgnoreProperties("next")
public record Page<T>(
    List<T> items,
    Optional<PagedQuery<T>> next,
    OptionalInt totalCount,
    Optional<String> continuation,
    List<SkippedItem> skipped)
    implements Serializable {
  private static final long serialVersionUID = 1L;

  /** Copies the lists. */
  public Page {
    items = items instanceof ResultItems ? items : List.copyOf(items);
    skipped = List.copyOf(skipped);
  }

  /** A page from which nothing was left out. */
  public Page(
      List<T> items,
      Optional<PagedQuery<T>> next,
      OptionalInt totalCount,
      Optional<String> continuation) {
    this(items, next, totalCount, continuation, List.of());
  }

  /** A last page, as a test would construct it. */
  public static <T> Page<T> of(List<T> items) {
    return new Page<>(items, Optional.empty(), OptionalInt.empty(), Optional.empty());
  }

  /** Whether there is a {@link #next()} page. JSON has this in place of the query. */
  @JsonProperty
  public boolean hasNext() {
    return next.isPresent();
  }

  /** A page that was built by hand is written as a fetched one is. */
  @JsonProperty("items")
  private List<T> itemsForJson() {
    return ResultItems.copyOf(items);
  }

  private Object writeReplace() {
    StoredRecord stored = StoredRecord.of(this);
    next.ifPresent(
        query -> stored.components().put("next", new StoredQuery(query.request, query.paging)));
    return stored;
  }

  private record StoredQuery(Request request, Paging<?> paging) implements Serializable {
    private Object readResolve() {
      return new PagedQuery<>(request, paging);
    }
  }
}
