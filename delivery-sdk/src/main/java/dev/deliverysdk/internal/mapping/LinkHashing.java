package dev.deliverysdk.internal.mapping;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Hashes linked content, each list once and with little recursion.
 *
 * <p>A list has the hash code that {@link java.util.List} prescribes, so a fetched model and an
 * equal one that was built by hand agree. Items are hashed by their own {@code hashCode}, which
 * comes back here for each of their lists. Far down a chain, a list that has no hash yet goes on a
 * stack, and the one that holds it is hashed again afterwards.
 *
 * <p>That rule has no answer for a list that leads into a cycle. Such an endless list counts as
 * zero within another, so the result is the same wherever the walk began.
 */
final class LinkHashing {
  private static final ThreadLocal<@Nullable LinkHashing> RUNNING = new ThreadLocal<>();

  /** Recursion gives each item its final hash at once, which a class that caches it needs. */
  private static final int MAX_RECURSION = 24;

  /** A list that is met again before it is finished is part of a cycle. */
  private static final Hash UNFINISHED = new Hash(0, true, false);

  record Hash(int value, boolean endless, boolean finished) {}

  private final IdentityHashMap<LazyLinks<?>, Hash> hashes = new IdentityHashMap<>();
  private final Deque<LazyLinks<?>> stack = new ArrayDeque<>();
  private boolean metEndlessList;
  private int recursion;

  private LinkHashing() {}

  static int of(LazyLinks<?> links) {
    LinkHashing running = RUNNING.get();
    return running != null ? running.valueOf(links) : inOneWalk(() -> of(links));
  }

  /** Computes a hash code, in the course of which no list is hashed twice. */
  static int inOneWalk(IntSupplier hashCode) {
    if (RUNNING.get() != null) {
      return hashCode.getAsInt();
    }
    LinkHashing walk = new LinkHashing();
    RUNNING.set(walk);
    try {
      int value = hashCode.getAsInt();
      // Otherwise hashing items one by one would walk their linked items again for each.
      if (walk.hashes.keySet().stream().allMatch(LazyLinks::holdsOnlyImmutableItems)) {
        walk.hashes.forEach((links, hash) -> links.hash = hash);
      }
      return value;
    } finally {
      RUNNING.remove();
    }
  }

  private int valueOf(LazyLinks<?> links) {
    Hash hash = hashes.getOrDefault(links, links.hash);
    if (hash == null) {
      stack.push(links);
      if (recursion == MAX_RECURSION) {
        return 0;
      }
      hashTopOfStack();
      hash = requireNonNull(hashes.get(links));
    }
    metEndlessList |= hash.endless();
    return hash.endless() && recursion > 0 ? 0 : hash.value();
  }

  /** Hashes the list on top of the stack, and all that are put on it meanwhile. */
  private void hashTopOfStack() {
    boolean metBefore = metEndlessList;
    recursion++;
    for (int below = stack.size() - 1; stack.size() > below; ) {
      LazyLinks<?> links = stack.element();
      if (hashes.computeIfAbsent(links, unused -> UNFINISHED).finished()) {
        stack.pop();
        continue;
      }
      int waiting = stack.size();
      metEndlessList = false;
      int value = links.found().items().hashCode();
      if (stack.size() == waiting) {
        hashes.put(links, new Hash(value, metEndlessList, true));
      }
    }
    recursion--;
    metEndlessList = metBefore;
  }
}
