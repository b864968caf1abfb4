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
  }

  /** What has been written of one response. */
  private static final class Tally {
    final BitSet items = new BitSet();
    long repeatedBytes;
    long bytesBehindSingleLinks;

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

  <E extends Exception> void writeLinks(LazyLinks<?> links, Output<E> output) throws E {
    Origin owner = links.owner();
    Tally tally = tallyOf(owner);
    output.startArray();
    if (isRepeatedTooOften(links, tally)) {
      output.value(Map.of("_omitted", links.size()));
    } else {
      boolean follow = depth < owner.response.depth && hasRoom(output);
      path.add(owner.codename);
      depth++;
      writeEntries(links.found(), follow, tally, output);
      depth--;
      path.remove(path.size() - 1);
    }
    output.endArray();
  }

  /** Writes a single link as it would the only entry of a list. */
  <E extends Exception> void writeLink(SingleLink link, Output<E> output) throws E {
    Origin origin = link.origin();
    boolean follow = depth < origin.response.depth && hasRoom(output);
    depth++;
    writeEntries(
        new LazyLinks.Found<>(List.of(link.model()), List.of(origin), List.of()),
        follow,
        tallyOf(origin),
        output);
    depth--;
  }

  /** Writes an untyped item that is in no list, such as a result or an embedded item. */
  <E extends Exception> void writeItem(DeliveredItem item, Output<E> output) throws E {
    Origin origin = item.origin();
    Tally tally = tallyOf(origin);
    boolean follow = hasRoom(output) && !path.contains(origin.codename);
    boolean isFirst = follow && (!origin.isLinked() || tally.claimFirstCopy(origin));
    write(item, origin, isFirst, follow, tally, output);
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

  private <E extends Exception> void writeEntries(
      LazyLinks.Found<?> found, boolean follow, Tally tally, Output<E> output) throws E {
    List<Origin> origins = found.origins();
    // Claimed beforehand, so that an entry's first copy is here, and not deep in an earlier one.
    boolean[] isFirst = new boolean[origins.size()];
    for (int i = 0; follow && i < isFirst.length; i++) {
      isFirst[i] = !path.contains(origins.get(i).codename) && tally.claimFirstCopy(origins.get(i));
    }
    for (int i = 0; i < isFirst.length; i++) {
      Origin origin = origins.get(i);
      boolean mayRepeat = follow && !isFirst[i] && !path.contains(origin.codename);
      write(found.items().get(i), origin, isFirst[i], mayRepeat, tally, output);
    }
  }

  private <E extends Exception> void write(
      Object item, Origin origin, boolean isFirst, boolean mayRepeat, Tally tally, Output<E> output)
      throws E {
    if (!isFirst && !(mayRepeat && payForRepeat(origin, tally))) {
      countGrowth(REFERENCE_BYTES);
      output.value(Map.of("_ref", origin.codename));
      return;
    }
    Tally outer = repeating;
    repeating = isFirst ? null : tally;
    path.add(origin.codename);
    output.item(
        item instanceof DeliveredItem untyped
            ? new Untyped(untyped.system(), untyped.elements())
            : item);
    path.remove(path.size() - 1);
    repeating = outer;
  }

  private boolean payForRepeat(Origin item, Tally tally) {
    long budget = item.response.bytes * (depth <= 1 ? DIRECT_REPEATS : REPEATS);
    if (tally.repeatedBytes + item.bytes > budget) {
      return false;
    }
    tally.repeatedBytes += item.bytes;
    return true;
  }

  /**
   * A mapper without our module writes a model behind a single link without asking us, however
   * often it occurs. Its lists are where we first learn of it, and all that can be cut short.
   */
  private boolean isRepeatedTooOften(LazyLinks<?> links, Tally tally) {
    Origin owner = links.owner();
    boolean wasAsked = !path.isEmpty() && path.get(path.size() - 1).equals(owner.codename);
    if (wasAsked || !owner.isLinked() || links.isEmpty()) {
      return false;
    }
    for (Origin item : links.found().origins()) {
      tally.bytesBehindSingleLinks += item.codename.length() + REFERENCE_BYTES;
    }
    return tally.bytesBehindSingleLinks > owner.response.bytes * REPEATS;
  }

  /** The path is checked too, because not every generator counts its nesting. */
  private boolean hasRoom(Output<?> output) {
    return Math.max(output.nesting(), path.size()) < MAX_NESTING;
  }

  private Tally tallyOf(Origin item) {
    return tallies.computeIfAbsent(item.response, unused -> new Tally());
  }
}
