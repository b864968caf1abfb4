package dev.deliverysdk.internal.cache;

/**
 * Taken before a fetch. Its result is as old as its ticket, so an invalidation that comes while it
 * is in flight covers it.
 *
 * @param epoch how many invalidations there had been
 */
public record Ticket(long epoch, long takenAt) {}
