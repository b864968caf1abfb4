package dev.deliverysdk;

import static dev.deliverysdk.support.Answer.note;
import static dev.deliverysdk.support.Answer.status;
import static dev.deliverysdk.support.Site.held;
import static dev.deliverysdk.support.Site.soon;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deliverysdk.query.Query;
import dev.deliverysdk.support.Answer;
import dev.deliverysdk.support.Note;
import dev.deliverysdk.support.Server;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What happens to a thread that waits for a call's future. */
class JoinTest {
  private static final Note HELLO = new Note("hello");

  @AutoClose private final Server server = new Server();

  @AutoClose("countDown")
  private final CountDownLatch release = new CountDownLatch(1);

  private DeliveryClient client;
  private CompletableFuture<Note> call;

  private record Waiting(Thread thread, FutureTask<Note> outcome) {}

  @BeforeEach
  void startACallThatNeedsARetry() {
    server.answer(held(release, status(503, "")), note("hello"));
    client = server.client();
    call = client.fetchAsync(Query.item("hello", Note.class));
  }

  @Test
  void anInterruptEndsGetAndTheCallGoesOn() {
    Waiting waiting = waitWith(call::get);

    waiting.thread().interrupt();

    assertThatThrownBy(waiting.outcome()::get).hasCauseInstanceOf(InterruptedException.class);
    release.countDown();
    soon().until(call::isDone);
    assertThat(call).isCompletedWithValue(HELLO);
  }

  @Test
  void joinOutlastsAnInterruptAndKeepsIt() {
    Thread.currentThread().interrupt();
    release.countDown();

    Note joined = call.join();

    assertThat(Thread.interrupted()).isTrue();
    assertThat(joined).isEqualTo(HELLO);
  }

  @Test
  void aCancelEndsTheWaitAndFreesTheSocket() throws IOException {
    try (Server silent = new Server()) {
      silent.answer(Answer.stall());
      CompletableFuture<Note> stalled =
          silent
              .client(b -> b.attemptTimeout(Duration.ofHours(1)).timeout(Duration.ofHours(1)))
              .fetchAsync(Query.item("hello", Note.class));
      Waiting waiting = waitWith(stalled::join);
      soon().until(() -> silent.requests().size() == 1);

      stalled.cancel(false);

      assertThatThrownBy(waiting.outcome()::get).hasCauseInstanceOf(CancellationException.class);
      soon().until(() -> silent.connectionsOpen() == 0);
    }
  }

  @Test
  void closingTheClientEndsTheWait() {
    Waiting waiting = waitWith(call::join);

    client.close();

    assertThatThrownBy(waiting.outcome()::get).hasMessageContaining("The client is closed");
  }

  private static Waiting waitWith(Callable<Note> wait) {
    FutureTask<Note> outcome = new FutureTask<>(wait);
    Thread thread = new Thread(outcome);
    thread.start();
    soon().until(() -> LockSupport.getBlocker(thread) != null);
    return new Waiting(thread, outcome);
  }
}
