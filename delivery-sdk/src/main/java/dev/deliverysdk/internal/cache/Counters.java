package dev.deliverysdk.internal.cache;

import java.util.concurrent.atomic.LongAdder;

/** The counts behind {@code CacheStats}. Adders are striped, so threads do not contend on a hit. */
public final class Counters {
  public final LongAdder hits = new LongAdder();
  public final LongAdder misses = new LongAdder();
  public final LongAdder staleHits = new LongAdder();
  public final LongAdder refreshes = new LongAdder();
  public final LongAdder storeHits = new LongAdder();
  public final LongAdder storeFailures = new LongAdder();
  public final LongAdder evictions = new LongAdder();
}
