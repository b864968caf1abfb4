package dev.deliverysdk.internal.mapping;

import dev.deliverysdk.content.Element;
import dev.deliverysdk.content.ItemSystem;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Turns linked content into a tree, for one JSON document. The application's mapper writes the
 * items, and this decides for each link whether its item is written or only named by a reference.
 *
 * <p>A link is a reference if its item is one that it is nested in, if it lies beyond the query's
 * depth, or if the document is nested too deeply for parsers. Otherwise an item's first copy is
 * always written, which adds up to the response at most. Further copies are what could make a tree
 * far larger than its graph, so they share a budget of a few times the response.
 */
final class JsonTree {
  /** Jackson 3 stops at 500 levels, and one rich text of nested tables can add some 260. */
  private static final int MAX_NESTING = 200;

  /** The budget for repeats, as a multiple of the response. */
  private static final int REPEATS = 4;

  /** The same for direct links, which pages need most, so that deeper ones cannot use it all. */
  private static final int DIRECT_REPEATS = 6;

  /** About how many more bytes a reference takes than the codename that the response had. */
  private static final int REFERENCE_BYTES = 10;

  /** What a line of Jackson has to do for us. */
  interface Output<E extends Exception> {
    void startArray() throws E;

    void endArray() throws E;

    /** Writes any value as the application's mapper does. */
    void value(Object value) throws E;

    /** Writes an item, with the annotations of the property that holds it. */
    void item(Object item) throws E;

    int nesting();

    boolean hasModule();
  }

  interface Writer<E extends Exception> {
    void write(Object value) throws E;
  }

  /** How a linked item appears in one place. */
  private enum Copy {
    FIRST,
    REPEAT,
    NONE
  }

  /** What has been written of one response. */
  private static final class Tally {
    final BitSet items = new BitSet();
    long repeatedBytes;
    long bytesBelowSingleLinks;

    boolean claimFirstCopy(Origin item) {
      boolean isFirst = !items.get(item.index);
      items.set(item.index);
      return isFirst;
    }
  }

  private record Untyped(ItemSystem system, Map<String, Element> elements) {}

  /** Weak, because a streamed export writes any number of responses as one document. */
  private final Map<Origin.Response, Tally> tallies = new WeakHashMap<>();

  /** The codenames of the items that are being written, from the outermost. */
  private final List<String> path = new ArrayList<>();

  /** How many links deep the current item is. */
  private int depth;

  /** Set while the innermost item is a repeat. */
  private @Nullable Tally repeating;

  /** How many documents the generator had begun when this tree was made. */
  private int document;

  /** Keeps the last tree until a new document begins, as each line of JSON Lines does. */
  static JsonTree forDocument(int number, @Nullable Object last) {
    if (last instanceof JsonTree tree && (tree.document == number || !tree.path.isEmpty())) {
      return tree;
    }
    JsonTree tree = new JsonTree();
    tree.document = number;
    return tree;
  }

  /** Writes each link either in full or as a reference. */
  <E extends Exception> void writeLinks(
      Links links, int nesting, Writer<E> inFull, Writer<E> asReference) throws E {
    Origin owner = links.owner();
    path.add(owner == null ? "" : owner.codename);
    // Decided beforehand, so that an entry's first copy is here, and not deep in an earlier one.
    List<Origin> origins = links.origins();
    Copy[] copies = new Copy[origins.size()];
    for (int i = 0; i < copies.length; i++) {
      copies[i] =
          depth < origins.get(i).response.depth ? copyOf(origins.get(i), nesting) : Copy.NONE;
    }
    depth++;
    for (int i = 0; i < copies.length; i++) {
      write(links.items().get(i), origins.get(i), copies[i], inFull, asReference);
    }
    depth--;
    path.remove(path.size() - 1);
  }

  /** Writes an untyped item that is in no list, such as a result or an embedded item. */
  <E extends Exception> void writeItem(DeliveredItem item, Output<E> output) throws E {
    write(
        item, item.origin(), copyOf(item.origin(), output.nesting()), output::item, output::value);
  }

  /**
   * Without our module, Jackson writes the single links of a model that it is handed, however often
   * they repeat. We learn of such a linked model only when one of its lists comes here.
   */
  void checkRepeatsOf(LazyLinks<?> links, Output<?> output) {
    Origin owner = links.owner();
    boolean isWrittenByUs = !path.isEmpty() && path.get(path.size() - 1).equals(owner.codename);
    if (owner.isLinked() && !isWrittenByUs) {
      Tally tally = tallyOf(owner);
      links
          .codenames()
          .forEach(codename -> tally.bytesBelowSingleLinks += codename.length() + REFERENCE_BYTES);
      if (tally.bytesBelowSingleLinks > owner.response.bytes * REPEATS && !output.hasModule()) {
        throw ModuleCheck.needed("Single links that repeat this often");
      }
    }
  }

  /** Writes a value that is part of an item, and that embeds these items. */
  <E extends Exception> void writePart(Object part, List<?> embedded, Output<E> output) throws E {
    if (embedded instanceof LazyLinks<?> links) {
      path.add(links.owner().codename);
      output.value(part);
      path.remove(path.size() - 1);
    } else {
      output.value(part);
    }
  }

  /** Counts bytes that the current item has in JSON but did not have in the response. */
  void countGrowth(long bytes) {
    if (repeating != null) {
      repeating.repeatedBytes += bytes;
    }
  }

  private Copy copyOf(Origin item, int nesting) {
    // The path is checked too, because not every generator counts its nesting.
    if (Math.max(nesting, path.size()) >= MAX_NESTING || path.contains(item.codename)) {
      return Copy.NONE;
    }
    return !item.isLinked() || tallyOf(item).claimFirstCopy(item) ? Copy.FIRST : Copy.REPEAT;
  }

  private <E extends Exception> void write(
      Object item, Origin origin, Copy copy, Writer<E> inFull, Writer<E> asReference) throws E {
    if (copy == Copy.NONE || (copy == Copy.REPEAT && !payForRepeat(origin))) {
      countGrowth(REFERENCE_BYTES);
      asReference.write(Map.of("_ref", origin.codename));
      return;
    }
    Tally outer = repeating;
    repeating = copy == Copy.FIRST ? null : tallyOf(origin);
    path.add(origin.codename);
    inFull.write(
        item instanceof DeliveredItem untyped
            ? new Untyped(untyped.system(), untyped.elements())
            : item);
    path.remove(path.size() - 1);
    repeating = outer;
  }

  private boolean payForRepeat(Origin item) {
    Tally tally = tallyOf(item);
    long budget = item.response.bytes * (depth <= 1 ? DIRECT_REPEATS : REPEATS);
    if (tally.repeatedBytes + item.bytes > budget) {
      return false;
    }
    tally.repeatedBytes += item.bytes;
    return true;
  }

  private Tally tallyOf(Origin item) {
    return tallies.computeIfAbsent(item.response, unused -> new Tally());
  }
}
