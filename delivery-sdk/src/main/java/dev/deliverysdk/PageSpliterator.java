package dev.deliverysdk;

import dev.deliverysdk.query.Page;
import dev.deliverysdk.query.PagedQuery;
import java.util.Collections;
import java.util.Iterator;
import java.util.Optional;
import java.util.Spliterators;
import java.util.function.Consumer;

/** Walks a listing item by item, holding one page at a time. */
final class PageSpliterator<T> extends Spliterators.AbstractSpliterator<T> {
  private final DeliveryClient client;
  private Iterator<T> items = Collections.emptyIterator();
  private Optional<PagedQuery<T>> next;

  PageSpliterator(DeliveryClient client, PagedQuery<T> first) {
    super(Long.MAX_VALUE, ORDERED | NONNULL | IMMUTABLE);
    this.client = client;
    this.next = Optional.of(first);
  }

  @Override
  public boolean tryAdvance(Consumer<? super T> action) {
    while (!items.hasNext()) {
      if (next.isEmpty()) {
        return false;
      }
      Page<T> page = client.fetch(next.get());
      items = page.items().iterator();
      next = page.next();
    }
    action.accept(items.next());
    return true;
  }
}
