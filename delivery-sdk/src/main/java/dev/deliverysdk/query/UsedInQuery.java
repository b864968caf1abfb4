package dev.deliverysdk.query;

import dev.deliverysdk.content.ItemSystem;
import dev.deliverysdk.internal.mapping.Decoder;
import dev.deliverysdk.internal.mapping.Listing;
import dev.deliverysdk.internal.mapping.SchemaDecoders;
import dev.deliverysdk.internal.wire.Request;
import java.util.List;

/**
 * A query for the items that refer to an item or an asset. It searches the default language, with
 * no fallbacks, unless it is filtered by {@link Field#LANGUAGE}. Its other fields are {@link
 * Field#TYPE}, {@link Field#COLLECTION}, {@link Field#WORKFLOW} and {@link Field#WORKFLOW_STEP}.
 */
public final class UsedInQuery extends TokenQuery<ItemSystem, UsedInQuery> {
  private static final EndpointFields FIELDS =
      new EndpointFields(
          "Used-in queries",
          List.of(
              Field.TYPE, Field.COLLECTION, Field.WORKFLOW, Field.WORKFLOW_STEP, Field.LANGUAGE));

  UsedInQuery(Request request, Window window) {
    super(request, window);
  }

  /**
   * Keeps the items that pass all these filters, and any given earlier.
   *
   * @throws IllegalArgumentException for a field that this endpoint does not have
   */
  public UsedInQuery where(Filter... filters) {
    List.of(filters).forEach(filter -> FIELDS.require(filter.toString()));
    return with(Edits.filters(request, List.of(filters)), window);
  }

  @Override
  Decoder<Listing<ItemSystem>> decoder() {
    return SchemaDecoders.USED_IN;
  }

  @Override
  UsedInQuery with(Request changed, Window wanted) {
    return new UsedInQuery(changed, wanted);
  }
}
