package dev.deliverysdk.internal.mapping;

import dev.deliverysdk.content.ContentItem;
import dev.deliverysdk.content.LinkedItems;
import java.io.Serializable;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.RandomAccess;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The links of a fetched item. They are looked up on first read, when their owner exists.
 *
 * <p>Every cycle and every long chain in content passes through such lists, while the models
 * between them are the user's and simply recurse. So this is where each walk over content is kept
 * finite: by {@link LinkEquality}, {@link LinkHashing}, {@link StoredLinks} and {@link JsonTree},
 * and by printing only codenames.
 */
@SuppressWarnings("serial") // It is stored as StoredLinks.
final class LazyLinks<T> extends AbstractList<T>
    implements LinkedItems<T>, RandomAccess, JsonWritable {
  private final Origin owner;
  private final List<String> codenames;
  private final boolean eager;

  /** Swapped for the result once read, which frees the rest of the response. */
  private volatile Source<T> source;

  /** Shared with a list that was found equal, so that the two are not compared again. */
  volatile @Nullable Object equalityMark;

  volatile LinkHashing.@Nullable Hash hash;

  interface Source<T> {
    Found<T> find();
  }

  /** The delivered items, the origin of each, and the codenames that were not delivered. */
  record Found<T>(List<T> items, List<Origin> origins, List<String> missing)
      implements Source<T>, Serializable {
    @Override
    public Found<T> find() {
      return this;
    }
  }

  LazyLinks(Origin owner, List<String> codenames, Source<T> source) {
    this.owner = owner;
    this.codenames = codenames;
    this.source = source;
    this.eager = source instanceof Found;
  }

  /**
   * The same links with each item turned into a model, or left out where that gives null.
   *
   * @param links links that were read from a response, and are not empty
   * @param now whether to map them at once, which links that may form a cycle cannot be
   */
  static <M> LazyLinks<M> mapped(
      LinkedItems<ContentItem> links, boolean now, Function<ContentItem, @Nullable M> mapper) {
    LazyLinks<ContentItem> untyped = (LazyLinks<ContentItem>) links;
    Source<M> source = () -> map(untyped.found(), mapper);
    return new LazyLinks<>(untyped.owner, untyped.codenames, now ? source.find() : source);
  }

  private static <M> Found<M> map(
      Found<ContentItem> untyped, Function<ContentItem, @Nullable M> mapper) {
    int size = untyped.items().size();
    List<M> models = new ArrayList<>(size);
    List<Origin> origins = new ArrayList<>(size);
    for (int i = 0; i < size; i++) {
      M model = mapper.apply(untyped.items().get(i));
      if (model != null) {
        models.add(model);
        origins.add(untyped.origins().get(i));
      }
    }
    return new Found<>(models, origins, untyped.missing());
  }

  Origin owner() {
    return owner;
  }

  Links links() {
    return new Links(owner, found().items(), found().origins());
  }

  /** Whether the items existed before the list did, so that its owner's constructor may read it. */
  boolean isEager() {
    return eager;
  }

  /** Whether what is learned of the items stays true. A bean can be changed by its setters. */
  boolean holdsOnlyImmutableItems() {
    return stream().noneMatch(Model::mayChange);
  }

  void resolve() {
    found();
  }

  void resolveTo(Found<T> found) {
    source = found;
  }

  Found<T> found() {
    if (source instanceof Found<T> found) {
      return found;
    }
    Found<T> found = source.find();
    source = found;
    return found;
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
  public Iterator<T> iterator() {
    if (owner.isLinked()) {
      ModuleCheck.refuseNestedListInJackson();
    }
    return super.iterator();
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
    return other instanceof List<?> list && LinkEquality.areEqual(this, list);
  }

  @Override
  public int hashCode() {
    return LinkHashing.of(this);
  }

  @Override
  public String toString() {
    return codenames.toString();
  }

  @Override
  public <E extends Exception> void writeTo(JsonTree tree, JsonTree.Output<E> output) throws E {
    tree.checkRepeatsOf(this, output);
    links().writeTo(tree, output);
  }

  private Object writeReplace() {
    return new StoredLinks(this);
  }
}
