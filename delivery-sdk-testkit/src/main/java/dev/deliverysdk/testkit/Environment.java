package dev.deliverysdk.testkit;

import java.util.List;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Guards the content, so that a request sees all of an edit or none, and announces edits in order.
 */
final class Environment {
  private final ReadWriteLock lock = new ReentrantReadWriteLock();
  private final Supplier<Content> initial;
  private final Webhooks webhooks;
  private Content content;

  Environment(Supplier<Content> initial, Webhooks webhooks) {
    this.initial = initial;
    this.webhooks = webhooks;
    this.content = initial.get();
  }

  Reply read(Function<Content, Reply> query) {
    return locked(lock.readLock(), () -> query.apply(content));
  }

  Edit edit(Function<Content, List<ItemEvent>> edit) {
    return locked(
        lock.writeLock(),
        () -> {
          List<ItemEvent> events = edit.apply(content);
          events.forEach(content.syncLog::itemChanged);
          return new Edit(webhooks.announce(events));
        });
  }

  void reset() {
    locked(lock.writeLock(), () -> content = initial.get());
  }

  private static <T> T locked(Lock lock, Supplier<T> action) {
    lock.lock();
    try {
      return action.get();
    } finally {
      lock.unlock();
    }
  }
}
