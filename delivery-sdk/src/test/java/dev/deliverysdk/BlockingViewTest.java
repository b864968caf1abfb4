package dev.deliverysdk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.deliverysdk.query.PagedQuery;
import dev.deliverysdk.query.Query;
import dev.deliverysdk.support.Answer;
import dev.deliverysdk.support.Note;
import dev.deliverysdk.support.ViewContract;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class BlockingViewTest extends ViewContract {
  @Override
  protected <R> Running<R> start(DeliveryClient client, Query<R> query) {
    CompletableFuture<R> outcome = new CompletableFuture<>();
    Thread thread =
        new Thread(
            () -> {
              try {
                outcome.complete(client.fetch(query));
              } catch (RuntimeException e) {
                outcome.completeExceptionally(e);
              }
            });
    thread.start();
    return new Running<>(outcome, thread::interrupt);
  }

  @Override
  protected <T> void stream(DeliveryClient client, PagedQuery<T> query, Consumer<T> sink) {
    client.stream(query).forEach(sink);
  }

  @Test
  void anInterruptEndsTheCallAndStaysSet() {
    server.answer(Answer.stall());
    DeliveryClient client = server.client();
    Thread.currentThread().interrupt();

    DeliveryException failure =
        catchThrowableOfType(DeliveryException.class, () -> client.fetch(HELLO));

    assertThat(Thread.interrupted()).isTrue();
    assertThat(failure.stopReason()).contains(StopReason.INTERRUPTED);
  }

  @Test
  void aStackTraceShowsTheCaller() {
    server.answer(Answer.status(400, ""));

    assertThatThrownBy(() -> server.client().fetch(HELLO))
        .hasStackTraceContaining("aStackTraceShowsTheCaller");
  }

  @Test
  void aStreamFetchesOnlyThePagesThatAreRead() {
    server.answer(page(true, "a", "b"));
    Stream<Note> notes = server.client().stream(Query.items(Note.class));
    assertThat(server.requests()).isEmpty();

    assertThat(notes.limit(3).toList()).hasSize(3);
    assertThat(server.requests())
        .extracting(request -> request.parameter("limit").orElseThrow())
        .containsExactly("100", "100");
  }
}
