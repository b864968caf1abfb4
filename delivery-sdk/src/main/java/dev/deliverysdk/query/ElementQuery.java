package dev.deliverysdk.query;

import dev.deliverysdk.internal.mapping.SchemaDecoders;
import dev.deliverysdk.internal.wire.Request;
import dev.deliverysdk.schema.ElementDefinition;

/** A query for one element of a content type. It is missing if its type is. */
public final class ElementQuery extends DefinitionQuery<ElementDefinition, ElementQuery> {
  ElementQuery(Request request) {
    super(request, SchemaDecoders.ELEMENT, ApiError.ELEMENT_NOT_FOUND);
  }

  @Override
  ElementQuery with(Request changed) {
    return new ElementQuery(changed);
  }
}
