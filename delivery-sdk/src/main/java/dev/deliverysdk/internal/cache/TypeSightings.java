package dev.deliverysdk.internal.cache;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * When the codenames of content types were in use, by {@link System#nanoTime}. News of a type does
 * not tell an edit from a rename, and items name their type by codename alone. But a response that
 * was asked for after a codename was first seen cannot hold that type under an older one.
 */
final class TypeSightings {
  private final Map<List<String>, Period> byCodename = new HashMap<>();

  private record Period(long first, long last) {}

  synchronized void saw(String environmentId, String codename, long requestedAt) {
    byCodename.merge(
        List.of(environmentId, codename),
        new Period(System.nanoTime(), requestedAt),
        (old, added) -> added.last - old.last > 0 ? new Period(old.first, added.last) : old);
  }

  /** Notes a change to a type, and returns since when it is known to have had this codename. */
  synchronized long changed(String environmentId, String codename, boolean deleted) {
    List<String> key = List.of(environmentId, codename);
    long now = System.nanoTime();
    Period known = byCodename.getOrDefault(key, new Period(now, now));
    // Any codename not seen since may be the one given up, which another type could then take.
    byCodename.values().removeIf(other -> other.last - known.first < 0);
    if (deleted) {
      byCodename.remove(key);
    } else {
      byCodename.put(key, known);
    }
    return known.first;
  }
}
