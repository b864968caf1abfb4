package dev.deliverysdk.query;

import dev.deliverysdk.internal.mapping.Projection;
import dev.deliverysdk.internal.wire.Request;
import java.util.Collection;
import java.util.List;

/** A query for the content types, the taxonomy groups or the active languages. */
public final class SchemaListQuery<T> extends ListingQuery<T, SchemaListQuery<T>> {
  SchemaListQuery(Request request, Paging<T> paging) {
    super(request, paging);
  }

  /** Leaves out this many from the start. */
  public SchemaListQuery<T> skip(int count) {
    return with(request, paging.range().withSkip(count));
  }

  /** Sets how many a stream asks for at a time. The default is 100. */
  public SchemaListQuery<T> pageSize(int count) {
    return with(request, paging.range().withPageSize(count));
  }

  /** Keeps only these elements of content types. Replaces any earlier projection. */
  public SchemaListQuery<T> elements(String... codenames) {
    return elements(List.of(codenames));
  }

  /** Keeps only these elements of content types. Replaces any earlier projection. */
  public SchemaListQuery<T> elements(Collection<String> codenames) {
    return with(Edits.projection(request, Projection.KEEP, codenames));
  }

  /** Filters languages by {@link Field#ID}, {@link Field#NAME} or {@link Field#CODENAME}. */
  public SchemaListQuery<T> where(Filter... filters) {
    return with(Edits.filters(request, List.of(filters)));
  }

  /** Sorts languages by one of the same fields. */
  public SchemaListQuery<T> orderBy(Order order) {
    return with(Edits.order(request, order));
  }

  @Override
  SchemaListQuery<T> with(Request changed, PageRange range) {
    return new SchemaListQuery<>(changed, paging.with(range));
  }
}
