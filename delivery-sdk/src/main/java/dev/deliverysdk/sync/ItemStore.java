package dev.deliverysdk.sync;

import dev.deliverysdk.content.ContentItem;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The place where a {@link ContentCopy} keeps items, such as a search index or a table.
 *
 * <p>When a method returns, what it wrote must survive a crash and be visible to the other methods.
 * Any call may be repeated after a crash. What a method throws ends the update.
 */
public interface ItemStore {
  /** Stores each entry, in place of any with the same key. */
  void put(List<Entry> entries);

  /** Removes the entries with these keys. Some may not exist. */
  void remove(List<ItemKey> keys);

  /**
   * The keys of the entries that have any of these among their {@link Entry#dependencies}. Entries
   * are put and removed while the stream is read, and it is closed afterwards.
   */
  Stream<ItemKey> dependingOn(Set<String> dependencies);

  /** Removes the entries whose {@link Entry#export} is not this one. */
  void retainExport(String export);

  /** Names one language variant of an item. The ID survives a rename, unlike the codename. */
  record ItemKey(String id, String language) {}

  /**
   * An item and two things to store beside it.
   *
   * @param dependencies the words by which {@link #dependingOn} finds it
   * @param export names the latest export, for {@link #retainExport}
   */
  record Entry(ContentItem item, Set<String> dependencies, String export) {
    /** Copies the dependencies. */
    public Entry {
      dependencies = Set.copyOf(dependencies);
    }

    /** What to store it under. */
    public ItemKey key() {
      return new ItemKey(item.system().id(), item.system().language());
    }
  }
}
