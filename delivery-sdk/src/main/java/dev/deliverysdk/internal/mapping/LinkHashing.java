package dev.deliverysdk.internal.mapping;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Hashes linked content, each list once and without recursion.
 *
 * <p>A list has the hash code that {@link java.util.List} prescribes, so a fetched model and an
 * equal one that was built by hand agree. Items are hashed by their own {@code hashCode}, which
 * comes back here for each of their lists. If such an inner list has no hash yet, it goes on a
 * stack, and the outer one is hashed again after it.
 *
 * <p>That rule has no answer for a list that leads into a cycle. Such an endless list counts as
 * zero within another, so the result is the same wherever the walk began.
 */
final class LinkHashing {
  private static final ThreadLocal<@Nullable LinkHashing> RUNNING = new ThreadLocal<>();

  /** A list that is met again before it is finished is part of a cycle. */
  private static final Hash UNFINISHED = new Hash(0, true, false);

  record Hash(int value, boolean endless, boolean finished) {}

  private final IdentityHashMap<LazyLinks<?>, Hash> hashes = new IdentityHashMap<>();
  private final Deque<LazyLinks<?>> stack = new ArrayDeque<>();
  private boolean metEndlessList;

  private LinkHashing() {}

  static int of(LazyLinks<?> links) {
    return inOneWalk(
        hashing -> hashing.stack.isEmpty() ? hashing.ofOutermost(links) : hashing.ofInner(links));
  }

  /** Computes a hash code, in the course of which no list is hashed twice. */
  static int inOneWalk(ToIntFunction<LinkHashing> hashCode) {
    LinkHashing running = RUNNING.get();
    if (running != null) {
      return hashCode.applyAsInt(running);
    }
    LinkHashing hashing = new LinkHashing();
    RUNNING.set(hashing);
    try {
      int value = hashCode.applyAsInt(hashing);
      // Otherwise hashing items one by one would walk their linked items again for each.
      if (hashing.hashes.keySet().stream().allMatch(LazyLinks::holdsOnlyImmutableItems)) {
        hashing.hashes.forEach((links, hash) -> links.hash = hash);
      }
      return value;
    } finally {
      RUNNING.remove();
    }
  }

  private int ofInner(LazyLinks<?> links) {
    Hash hash = hashes.getOrDefault(links, links.hash);
    if (hash == null) {
      stack.push(links);
      return 0;
    }
    metEndlessList |= hash.endless();
    return hash.endless() ? 0 : hash.value();
  }

  private int ofOutermost(LazyLinks<?> outermost) {
    Hash known = outermost.hash;
    if (known != null) {
      return known.value();
    }
    stack.push(outermost);
    while (!stack.isEmpty()) {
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
    return requireNonNull(hashes.get(outermost)).value();
  }
}
