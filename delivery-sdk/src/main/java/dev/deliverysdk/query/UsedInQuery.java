package dev.deliverysdk.query;

import dev.deliverysdk.content.ItemSystem;
import dev.deliverysdk.internal.wire.Request;
import java.util.List;

/**
 * A query for the items that refer to an item or an asset. It searches the default language, with
 * no fallbacks, unless it is filtered by {@link Field#LANGUAGE}. Its other fields are {@link
 * Field#TYPE}, {@link Field#COLLECTION}, {@link Field#WORKFLOW} and {@link Field#WORKFLOW_STEP}.
 */
public final class UsedInQuery extends ListingQuery<ItemSystem, UsedInQuery> {
  UsedInQuery(Request request, PageRange range) {
    super(request, new Paging<>(ItemSystem.class, range));
  }

  /** Keeps the items that pass all these filters, and any given earlier. */
  public UsedInQuery where(Filter... filters) {
    return with(Edits.filters(request, List.of(filters)));
  }

  /** Goes on from a saved {@link Page#continuation()}. The query must be otherwise the same. */
  public UsedInQuery resumeFrom(String continuation) {
    return with(Edits.continuation(request, continuation));
  }

  @Override
  UsedInQuery with(Request changed, PageRange range) {
    return new UsedInQuery(changed, range);
  }
}
