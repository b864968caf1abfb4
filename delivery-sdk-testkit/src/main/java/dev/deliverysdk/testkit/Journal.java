package dev.deliverysdk.testkit;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** The latest requests, and counts of them all. */
final class Journal {
  private final Deque<ReceivedRequest> latest = new ArrayDeque<>();
  private final int capacity;
  private long count;
  private long charged;

  Journal(int capacity) {
    this.capacity = capacity;
  }

  synchronized void add(ReceivedRequest request) {
    count++;
    latest.add(request);
    if (latest.size() > capacity) {
      latest.remove();
    }
  }

  synchronized void charge() {
    charged++;
  }

  synchronized long charged() {
    return charged;
  }

  synchronized List<ReceivedRequest> latest() {
    return List.copyOf(latest);
  }

  synchronized long count() {
    return count;
  }

  synchronized void clear() {
    latest.clear();
    count = 0;
    charged = 0;
  }
}
