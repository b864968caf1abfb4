package dev.deliverysdk.query;

import dev.deliverysdk.internal.mapping.Decoder;
import dev.deliverysdk.internal.mapping.Listing;
import dev.deliverysdk.internal.mapping.SchemaDecoders;
import dev.deliverysdk.internal.wire.Request;
import dev.deliverysdk.schema.TaxonomyGroup;

/** A query for taxonomy groups, each with all its terms. */
public final class TaxonomiesQuery extends OffsetQuery<TaxonomyGroup, TaxonomiesQuery> {

  TaxonomiesQuery(Request request, Window window) {
    super(request, window);
  }

  @Override
  Decoder<Listing<TaxonomyGroup>> decoder() {
    return SchemaDecoders.TAXONOMIES;
  }

  @Override
  TaxonomiesQuery with(Request changed, Window wanted) {
    return new TaxonomiesQuery(changed, wanted);
  }
}
