package dev.deliverysdk.maven;

import java.util.HashSet;
import java.util.Locale;
import java.util.Set;

/**
 * The names taken in one place. It settles what {@link Names} cannot see: class names that differ
 * only in case, and so would be one file on Windows and macOS, and names from different sources.
 */
final class Scope {
  private final Set<String> taken;

  Scope() {
    this(Set.of());
  }

  private Scope(Set<String> taken) {
    this.taken = new HashSet<>(taken);
  }

  /** A scope whose names must not hide any of this one's. */
  Scope nested() {
    return new Scope(taken);
  }

  /** Takes the name or, if it is taken, the first free one with underscores added. */
  String claim(String wanted) {
    String name = wanted;
    while (!taken.add(name.toLowerCase(Locale.ROOT))) {
      name += "_";
    }
    return name;
  }
}
