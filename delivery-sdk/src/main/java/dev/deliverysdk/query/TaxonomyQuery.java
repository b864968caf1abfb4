package dev.deliverysdk.query;

import dev.deliverysdk.internal.mapping.SchemaDecoders;
import dev.deliverysdk.internal.wire.Request;
import dev.deliverysdk.schema.TaxonomyGroup;

/** A query for one taxonomy group, with all its terms. */
public final class TaxonomyQuery extends DefinitionQuery<TaxonomyGroup, TaxonomyQuery> {
  TaxonomyQuery(Request request) {
    super(request, SchemaDecoders.TAXONOMY, ApiError.TAXONOMY_NOT_FOUND);
  }

  @Override
  TaxonomyQuery with(Request changed) {
    return new TaxonomyQuery(changed);
  }
}
