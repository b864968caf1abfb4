package dev.deliverysdk.query;

import dev.deliverysdk.internal.mapping.Decoder;
import dev.deliverysdk.internal.mapping.Listing;
import dev.deliverysdk.internal.mapping.Projection;
import dev.deliverysdk.internal.mapping.SchemaDecoders;
import dev.deliverysdk.internal.wire.Request;
import dev.deliverysdk.schema.ContentType;
import java.util.Collection;
import java.util.List;

/** A query for content types. */
public final class TypesQuery extends OffsetQuery<ContentType, TypesQuery> {

  TypesQuery(Request request, Window window) {
    super(request, window);
  }

  /** Keeps only these elements. Replaces any earlier projection. */
  public TypesQuery elements(String... codenames) {
    return elements(List.of(codenames));
  }

  /** Keeps only these elements. Replaces any earlier projection. */
  public TypesQuery elements(Collection<String> codenames) {
    return with(Edits.projection(request, Projection.KEEP, codenames), window);
  }

  @Override
  Decoder<Listing<ContentType>> decoder() {
    return SchemaDecoders.TYPES;
  }

  @Override
  TypesQuery with(Request changed, Window wanted) {
    return new TypesQuery(changed, wanted);
  }
}
