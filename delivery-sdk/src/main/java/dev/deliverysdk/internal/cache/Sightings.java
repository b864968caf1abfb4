package dev.deliverysdk.internal.cache;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.deliverysdk.content.ContentChange;
import java.util.List;

/**
 * The codenames that items were seen with. Sync does not tell an edit from a rename, which makes
 * far more stale. But if an item had its codename before Sync last had nothing to report, a later
 * change that shows the same one is no rename.
 */
final class Sightings {
  private static final int MAX_ITEMS = 50_000;

  private final Cache<List<String>, Sighting> byId =
      Caffeine.newBuilder().executor(Runnable::run).maximumSize(MAX_ITEMS).build();

  private record Sighting(String codename, long since) {}

  /** Returns since when, by {@link System#nanoTime}, the item is known to have this codename. */
  long saw(String environmentId, String id, String codename) {
    Sighting now = new Sighting(codename, System.nanoTime());
    Sighting first =
        byId.asMap()
            .merge(
                List.of(environmentId, id),
                now,
                (old, added) -> old.codename().equals(codename) ? old : added);
    return first.since();
  }

  boolean keptCodename(String environmentId, ContentChange change, long caughtUpAt) {
    return caughtUpAt - saw(environmentId, change.id(), change.codename()) > 0;
  }
}
