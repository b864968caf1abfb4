package dev.deliverysdk.internal.mapping;

import dev.deliverysdk.content.LinkedItems;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Compares linked content, each pair of items once and without recursion.
 *
 * <p>Items are compared by their own {@code equals}, which comes back here for each of their lists.
 * Such an inner call only queues its two lists and answers true. The outermost call works through
 * the queue, and answers false at the first difference. A pair that is met again is passed over,
 * which ends a cycle.
 */
final class LinkEquality {
  private static final ThreadLocal<@Nullable LinkEquality> RUNNING = new ThreadLocal<>();

  private final Set<Pair<?, ?>> met = new HashSet<>();
  private final List<Pair<LazyLinks<?>, List<?>>> queue = new ArrayList<>();

  private LinkEquality() {}

  static boolean areEqual(LazyLinks<?> links, List<?> other) {
    if (links == other || areMarkedEqual(links, other)) {
      return true;
    }
    LinkEquality running = RUNNING.get();
    if (running == null) {
      return inOneWalk(() -> areEqual(links, other));
    }
    Pair<LazyLinks<?>, List<?>> pair = new Pair<>(links, other);
    if (running.met.add(pair)) {
      running.queue.add(pair);
    }
    return true;
  }

  /** Whether a comparison holds, and all the lists that it meets are equal too. */
  static boolean inOneWalk(BooleanSupplier comparison) {
    if (RUNNING.get() != null) {
      return comparison.getAsBoolean();
    }
    LinkEquality walk = new LinkEquality();
    RUNNING.set(walk);
    try {
      return comparison.getAsBoolean() && walk.compareAll();
    } finally {
      RUNNING.remove();
    }
  }

  private boolean compareAll() {
    for (int next = 0; next < queue.size(); next++) {
      if (!haveEqualItems(queue.get(next).left(), queue.get(next).right())) {
        return false;
      }
    }
    // Without marks, comparing items one by one would walk their linked items again for each.
    if (queue.stream().allMatch(LinkEquality::staysEqual)) {
      for (Pair<LazyLinks<?>, List<?>> pair : queue) {
        Object mark = new Object();
        pair.left().equalityMark = mark;
        ((LazyLinks<?>) pair.right()).equalityMark = mark;
      }
    }
    return true;
  }

  private boolean haveEqualItems(LazyLinks<?> links, List<?> other) {
    if (links.size() != other.size()
        || (other instanceof LinkedItems<?> linked
            && !links.codenames().equals(linked.codenames()))) {
      return false;
    }
    int index = 0;
    for (Object theirs : other) {
      Object ours = links.get(index++);
      if (met.add(new Pair<>(ours, theirs)) && !ours.equals(theirs)) {
        return false;
      }
    }
    return true;
  }

  private static boolean staysEqual(Pair<LazyLinks<?>, List<?>> pair) {
    return pair.right() instanceof LazyLinks && pair.left().holdsOnlyImmutableItems();
  }

  private static boolean areMarkedEqual(LazyLinks<?> links, List<?> other) {
    Object mark = links.equalityMark;
    return mark != null && other instanceof LazyLinks<?> lazy && lazy.equalityMark == mark;
  }

  /** Two objects, told apart by identity. */
  private record Pair<L, R>(L left, R right) {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Pair<?, ?> pair && left == pair.left && right == pair.right;
    }

    @Override
    public int hashCode() {
      return 31 * System.identityHashCode(left) + System.identityHashCode(right);
    }
  }
}
