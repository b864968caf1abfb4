package dev.deliverysdk.internal.mapping;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.AbstractList;
import java.util.Collection;
import java.util.List;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/**
 * The items that a query asked for. They often link to the same items, so they are compared,
 * hashed, stored and written as JSON together, and each of those meets a linked item once.
 */
public final class ResultItems<T> extends AbstractList<T>
    implements RandomAccess, Serializable, JsonWritable {
  private static final long serialVersionUID = 1L;

  private transient volatile List<T> items;

  private ResultItems(List<T> items) {
    this.items = items;
  }

  public static <T> List<T> copyOf(Collection<T> items) {
    return items instanceof ResultItems<T> same ? same : new ResultItems<>(List.copyOf(items));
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
  public boolean equals(@Nullable Object other) {
    return LinkEquality.inOneWalk(() -> items.equals(other));
  }

  @Override
  public int hashCode() {
    return LinkHashing.inOneWalk(items::hashCode);
  }

  @Override
  public <E extends Exception> void writeTo(JsonTree tree, JsonTree.Output<E> output) throws E {
    output.startArray();
    for (T item : items) {
      output.item(item);
    }
    output.endArray();
  }

  @Override
  public Object asPlainValue() {
    return items;
  }

  private void writeObject(ObjectOutputStream out) throws IOException {
    out.defaultWriteObject();
    LinkStream.write(items, out);
  }

  @SuppressWarnings("unchecked") // They are read as they were written.
  private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
    in.defaultReadObject();
    items = (List<T>) LinkStream.read(in);
  }
}
