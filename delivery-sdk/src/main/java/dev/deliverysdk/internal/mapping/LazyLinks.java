package dev.deliverysdk.internal.mapping;

import dev.deliverysdk.content.LinkedItems;
import java.util.AbstractList;
import java.util.List;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/**
 * Links that may form a cycle. They are looked up on first read, when their owner exists, and are
 * printed and compared by codename.
 */
final class LazyLinks<T> extends AbstractList<T> implements LinkedItems<T>, RandomAccess {
  private final List<String> codenames;

  /** Swapped for the result once read, which frees the rest of the response. */
  private volatile Source<T> source;

  interface Source<T> {
    Found<T> find();
  }

  record Found<T>(List<T> items, List<String> missing) implements Source<T> {
    @Override
    public Found<T> find() {
      return this;
    }
  }

  LazyLinks(List<String> codenames, Source<T> source) {
    this.codenames = codenames;
    this.source = source;
  }

  void resolve() {
    found();
  }

  @Override
  public T get(int index) {
    return found().items().get(index);
  }

  @Override
  public int size() {
    return found().items().size();
  }

  @Override
  public List<String> codenames() {
    return codenames;
  }

  @Override
  public List<String> missing() {
    return found().missing();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof LinkedItems<?> links
        ? codenames.equals(links.codenames())
        : super.equals(other);
  }

  @Override
  public int hashCode() {
    return codenames.hashCode();
  }

  @Override
  public String toString() {
    return codenames.toString();
  }

  private Found<T> found() {
    if (source instanceof Found<T> found) {
      return found;
    }
    Found<T> found = source.find();
    source = found;
    return found;
  }
}
