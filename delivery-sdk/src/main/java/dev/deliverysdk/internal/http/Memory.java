package dev.deliverysdk.internal.http;

import dev.deliverysdk.internal.wire.PastLimitException;
import java.util.concurrent.atomic.AtomicLong;

/** Bounds the bytes that one client is receiving: for each reply, and for all of them together. */
final class Memory {
  private final long perReply;
  private final long inAll;
  private final AtomicLong taken = new AtomicLong();

  Memory(long perReply) {
    this.perReply = perReply;
    this.inAll = Math.max(perReply, Runtime.getRuntime().maxMemory() / 3);
  }

  long perReply() {
    return perReply;
  }

  void take(long bytes) throws PastLimitException {
    if (taken.addAndGet(bytes) > inAll) {
      giveBack(bytes);
      throw PastLimitException.allBodies(inAll);
    }
  }

  void giveBack(long bytes) {
    taken.addAndGet(-bytes);
  }
}
