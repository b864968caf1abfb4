package dev.deliverysdk.internal.engine;

/** The times of the latest events of one kind. Not thread-safe. */
final class Recent {
  private final long[] times;
  private long added;

  Recent(int capacity) {
    this.times = new long[capacity];
  }

  void add(long now) {
    times[(int) (added++ % times.length)] = now;
  }

  int countSince(long start) {
    int count = 0;
    while (count < Math.min(added, times.length) && latest(count) - start > 0) {
      count++;
    }
    return count;
  }

  /** The time of an event, counting back from 0 for the last. */
  long latest(int back) {
    return times[(int) ((added - 1 - back) % times.length)];
  }
}
