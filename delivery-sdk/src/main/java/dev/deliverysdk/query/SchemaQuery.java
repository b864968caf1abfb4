package dev.deliverysdk.query;

import dev.deliverysdk.DeliveryApiException;
import dev.deliverysdk.internal.mapping.Projection;
import dev.deliverysdk.internal.wire.Request;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/**
 * A query for one type, element or taxonomy group. A missing one is a {@link DeliveryApiException}
 * with status 404.
 */
public final class SchemaQuery<T> extends Query<T> {
  private final Plans.One<T> one;

  SchemaQuery(Request request, Plans.One<T> one) {
    super(request, one);
    this.one = one;
  }

  /** Keeps only these elements of a content type. Replaces any earlier projection. */
  public SchemaQuery<T> elements(String... codenames) {
    return elements(List.of(codenames));
  }

  /** Keeps only these elements of a content type. Replaces any earlier projection. */
  public SchemaQuery<T> elements(Collection<String> codenames) {
    return with(Edits.projection(request, Projection.KEEP, codenames));
  }

  /** Gives an empty result if it is missing, as {@link ItemQuery#optional()} does. */
  public Query<Optional<T>> optional() {
    return new Query<>(request, new Plans.OneIfPresent<>(one));
  }

  @Override
  public SchemaQuery<T> header(String name, String value) {
    return (SchemaQuery<T>) super.header(name, value);
  }

  @Override
  public SchemaQuery<T> parameter(String name, String value) {
    return (SchemaQuery<T>) super.parameter(name, value);
  }

  @Override
  public SchemaQuery<T> cacheFor(Duration lifetime) {
    return (SchemaQuery<T>) super.cacheFor(lifetime);
  }

  @Override
  public SchemaQuery<T> skipCache() {
    return (SchemaQuery<T>) super.skipCache();
  }

  @Override
  public SchemaQuery<T> waitForNewContent() {
    return (SchemaQuery<T>) super.waitForNewContent();
  }

  @Override
  SchemaQuery<T> with(Request changed) {
    return new SchemaQuery<>(changed, one);
  }
}
