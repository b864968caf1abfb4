package dev.deliverysdk.internal.http;

import java.io.IOException;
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

  /** Other replies fill the budget, so a later attempt may well fit. */
  static final class CrowdedException extends IOException {
    private static final long serialVersionUID = 1L;

    CrowdedException(long limit) {
      super("The responses arriving at once are past their joint limit of " + limit + " bytes");
    }
  }

  long perReply() {
    return perReply;
  }

  void take(long bytes) throws CrowdedException {
    if (taken.addAndGet(bytes) > inAll) {
      giveBack(bytes);
      throw new CrowdedException(inAll);
    }
  }

  void giveBack(long bytes) {
    taken.addAndGet(-bytes);
  }
}
