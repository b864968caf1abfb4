package dev.deliverysdk.query;

import dev.deliverysdk.DeliveryApiException;
import dev.deliverysdk.internal.mapping.Model;
import dev.deliverysdk.internal.wire.Request;
import java.time.Duration;
import java.util.Optional;

/** A query for one item. A missing item is a {@link DeliveryApiException} with status 404. */
public final class ItemQuery<T> extends Query<T> implements ContentOptions<ItemQuery<T>> {
  private final Plans.One<T> one;

  ItemQuery(Request request, Plans.One<T> one) {
    super(request, one);
    this.one = one;
  }

  /** Includes linked items up to this many links away. The default is 1. */
  public ItemQuery<T> depth(int depth) {
    return with(Edits.depth(request, depth));
  }

  /**
   * Gives an empty result if the item is missing, or of a type that the model doesn't stand for.
   * Any other 404, as for a wrong environment, fails. Text that cannot be a codename, as from a
   * visitor's URL, is missing without a request.
   */
  public Query<Optional<T>> optional() {
    return new Query<>(request, new Plans.OneIfPresent<>(one));
  }

  @Override
  public ItemQuery<T> onlyModelElements() {
    return with(Edits.keepOnly(request, Model.of(one.type()).elementsWithLinks()));
  }

  @Override
  public ItemQuery<T> header(String name, String value) {
    return (ItemQuery<T>) super.header(name, value);
  }

  @Override
  public ItemQuery<T> parameter(String name, String value) {
    return (ItemQuery<T>) super.parameter(name, value);
  }

  @Override
  public ItemQuery<T> cacheFor(Duration lifetime) {
    return (ItemQuery<T>) super.cacheFor(lifetime);
  }

  @Override
  public ItemQuery<T> skipCache() {
    return (ItemQuery<T>) super.skipCache();
  }

  @Override
  public ItemQuery<T> waitForNewContent() {
    return (ItemQuery<T>) super.waitForNewContent();
  }

  @Override
  ItemQuery<T> with(Request changed) {
    return new ItemQuery<>(changed, one);
  }
}
