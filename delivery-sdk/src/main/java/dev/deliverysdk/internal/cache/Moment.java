package dev.deliverysdk.internal.cache;

/**
 * When a fetch began. Its result counts as that old, so a change that comes meanwhile covers it.
 *
 * @param epoch how many invalidations there had been
 * @param sequence how many fetches there had been
 */
record Moment(long epoch, long sequence) {}
