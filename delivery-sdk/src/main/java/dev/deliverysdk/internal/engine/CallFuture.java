package dev.deliverysdk.internal.engine;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ForkJoinTask;

/**
 * A call's result. A thread that joins it does the call's work, which saves waking a worker. One in
 * {@code get} does not, as its interrupt must end only its own wait.
 */
final class CallFuture<R> extends CompletableFuture<R> {
  /** The call itself watches for a cancellation. */
  private static final int OWN_DEPENDENTS = 1;

  private final Mailbox mailbox;

  CallFuture(Mailbox mailbox) {
    this.mailbox = mailbox;
  }

  /**
   * Callbacks stay with the workers, since one that blocks must not hold up this thread. A
   * fork-join pool makes up for a waiting thread only if it waits in the usual way.
   */
  @Override
  public R join() {
    if (!isDone() && getNumberOfDependents() == OWN_DEPENDENTS && !ForkJoinTask.inForkJoinPool()) {
      mailbox.helpUntil(this);
    }
    return super.join();
  }
}
