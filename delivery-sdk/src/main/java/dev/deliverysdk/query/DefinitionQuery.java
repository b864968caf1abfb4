package dev.deliverysdk.query;

import dev.deliverysdk.DeliveryApiException;
import dev.deliverysdk.internal.engine.Fetched;
import dev.deliverysdk.internal.engine.Fetcher;
import dev.deliverysdk.internal.mapping.Decoder;
import dev.deliverysdk.internal.wire.Request;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * A query for one type, element or taxonomy group. A missing one is a {@link DeliveryApiException}
 * with status 404.
 *
 * @param <Q> the kind of query, which each method returns
 */
public abstract sealed class DefinitionQuery<T, Q extends DefinitionQuery<T, Q>> extends Query<T>
    implements RequestOptions<Q> permits ElementQuery, TaxonomyQuery, TypeQuery {
  private final Decoder<T> decoder;
  private final ApiError notFound;

  DefinitionQuery(Request request, Decoder<T> decoder, ApiError notFound) {
    super(request);
    this.decoder = decoder;
    this.notFound = notFound;
  }

  /** Gives an empty result if it is missing. Any other 404, as for a wrong environment, fails. */
  public final Query<Optional<T>> optional() {
    return notFound.asEmpty(this);
  }

  @Override
  abstract Q with(Request changed);

  @Override
  final CompletableFuture<T> run(Fetcher fetcher) {
    return fetcher.fetch(request, decoder).thenApply(Fetched::value);
  }

  @Override
  final Object details() {
    return decoder;
  }
}
