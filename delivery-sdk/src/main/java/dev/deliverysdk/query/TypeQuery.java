package dev.deliverysdk.query;

import dev.deliverysdk.internal.mapping.Projection;
import dev.deliverysdk.internal.mapping.SchemaDecoders;
import dev.deliverysdk.internal.wire.Request;
import dev.deliverysdk.schema.ContentType;
import java.util.Collection;
import java.util.List;

/** A query for one content type. */
public final class TypeQuery extends DefinitionQuery<ContentType, TypeQuery> {
  TypeQuery(Request request) {
    super(request, SchemaDecoders.TYPE, ApiError.TYPE_NOT_FOUND);
  }

  /** Keeps only these elements. Replaces any earlier projection. */
  public TypeQuery elements(String... codenames) {
    return elements(List.of(codenames));
  }

  /** Keeps only these elements. Replaces any earlier projection. */
  public TypeQuery elements(Collection<String> codenames) {
    return with(Edits.projection(request, Projection.KEEP, codenames));
  }

  @Override
  TypeQuery with(Request changed) {
    return new TypeQuery(changed);
  }
}
