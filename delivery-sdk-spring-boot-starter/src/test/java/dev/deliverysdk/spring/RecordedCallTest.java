package dev.deliverysdk.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.deliverysdk.DeliveryApiException;
import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.content.ContentItem;
import dev.deliverysdk.query.Query;
import dev.deliverysdk.support.Answer;
import dev.deliverysdk.support.Server;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** A request's futures keep the promises of the client's own. */
class RecordedCallTest {
  private static final Query<ContentItem> HELLO = Query.item("hello");

  @AutoClose private final Server api = new Server();

  @Test
  void waitingNeedsNoCallbackThread() throws Exception {
    DeliveryClient client = inRequest(api.client(builder -> builder.executor(neverRun -> {})));
    assertThat(client.fetchAsync(HELLO).join().text("title")).isEqualTo("hello");
    assertThat(client.fetchAsync(HELLO).get(1, TimeUnit.MINUTES).text("title")).isEqualTo("hello");
    api.answer(Answer.status(404, ""));
    assertThatThrownBy(client.fetchAsync(HELLO)::get)
        .hasCauseInstanceOf(DeliveryApiException.class);
  }

  @Test
  void aCallbackGetsTheFailureItself() {
    api.answer(Answer.status(404, ""));
    assertThat(inRequest(api.client()).fetchAsync(HELLO).handle((item, failure) -> failure).join())
        .isInstanceOf(DeliveryApiException.class);
  }

  @Test
  void cancellingEndsTheRequest() {
    api.answer(Answer.stall());
    DeliveryClient client =
        inRequest(
            api.client(
                builder ->
                    builder.timeout(Duration.ofHours(1)).attemptTimeout(Duration.ofHours(1))));
    CompletableFuture<ContentItem> call = client.fetchAsync(HELLO);
    await().atMost(Duration.ofMinutes(1)).until(() -> api.requests().size() == 1);
    call.cancel(false);
    await().atMost(Duration.ofMinutes(1)).until(() -> api.connectionsOpen() == 0);
    assertThat(call).isCancelled();
  }

  private static DeliveryClient inRequest(DeliveryClient client) {
    return new RecordingClient(client, new RequestQueries("xkey"));
  }
}
