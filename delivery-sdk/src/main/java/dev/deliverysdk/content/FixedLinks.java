package dev.deliverysdk.content;

import java.util.AbstractList;
import java.util.List;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/** Links that were built by hand, or none at all. */
@SuppressWarnings("serial") // The lists are serializable if the items are.
final class FixedLinks<T> extends AbstractList<T> implements LinkedItems<T>, RandomAccess {
  private static final long serialVersionUID = 1L;

  static final LinkedItems<?> EMPTY = new FixedLinks<>(List.of(), List.of(), List.of());

  private final List<T> items;
  private final List<String> codenames;
  private final List<String> missing;

  FixedLinks(List<T> items, List<String> codenames, List<String> missing) {
    this.items = List.copyOf(items);
    this.codenames = List.copyOf(codenames);
    this.missing = List.copyOf(missing);
  }

  @Override
  public T get(int index) {
    return items.get(index);
  }

  @Override
  public int size() {
    return items.size();
  }

  @Override
  public List<String> codenames() {
    return codenames;
  }

  @Override
  public List<String> missing() {
    return missing;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return (!(other instanceof LinkedItems<?> links) || codenames.equals(links.codenames()))
        && super.equals(other);
  }

  @Override
  public int hashCode() {
    return items.hashCode();
  }
}
