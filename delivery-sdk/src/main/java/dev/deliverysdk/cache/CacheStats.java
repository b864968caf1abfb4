package dev.deliverysdk.cache;

/**
 * A snapshot of a {@link DeliveryCache}. All but {@code entries} and {@code bytes} are counts that
 * only grow. Each request that the cache handles is either a hit or a miss.
 *
 * @param hits requests answered by a fresh entry in memory
 * @param misses the other requests, however they were answered
 * @param staleHits misses for which an outdated entry stood in
 * @param storeHits fetches that the shared store answered in place of the API
 * @param storeFailures fetches for which the shared store was down, slow or unreadable
 * @param refreshes fetches begun in the background, for an entry that is about to expire or has
 *     waited its turn
 * @param evictions entries dropped to stay within {@code maxBytes}
 * @param invalidations batches of changes applied, from this instance or another
 * @param entries how many are in memory; a withdrawn one counts until it is replaced
 * @param bytes what those entries count towards {@code maxBytes}
 */
public record CacheStats(
    long hits,
    long misses,
    long staleHits,
    long storeHits,
    long storeFailures,
    long refreshes,
    long evictions,
    long invalidations,
    long entries,
    long bytes) {}
