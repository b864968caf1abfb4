package dev.deliverysdk.content;

import java.util.AbstractList;
import java.util.List;
import java.util.RandomAccess;

/** Links that cannot form a cycle, and so behave like any other list. */
final class FixedLinks<T> extends AbstractList<T> implements LinkedItems<T>, RandomAccess {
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
}
