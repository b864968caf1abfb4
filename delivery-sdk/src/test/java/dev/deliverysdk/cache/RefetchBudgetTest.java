package dev.deliverysdk.cache;

import static dev.deliverysdk.support.Site.home;
import static dev.deliverysdk.support.Site.published;
import static dev.deliverysdk.support.Site.soon;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.query.Query;
import dev.deliverysdk.retry.DeliveryRetryPolicy;
import dev.deliverysdk.support.Answer;
import dev.deliverysdk.support.Note;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * A flood of changes spends no more than a share of the API's quota, and all is current soon after.
 */
class RefetchBudgetTest extends CacheFixture {
  private final List<Query<Note>> pages =
      IntStream.range(0, 120).<Query<Note>>mapToObj(n -> HOME.depth(n)).toList();

  @Test
  void refetchesBeyondTheBudgetGoInOrderWhileTheCopiesStandIn() {
    DeliveryClient client = client();
    server.answer(home("old"));
    pages.forEach(client::fetch);
    server.answer(home("new"));

    long start = System.nanoTime();
    cache.invalidate(published("note", "home"));
    var reads = pages.stream().map(page -> client.fetchAsync(page.withResponse())).toList();

    assertThat(reads)
        .map(CompletableFuture::join)
        .allMatch(read -> read.stale() == read.value().title().equals("old"));
    assertThat(reads.subList(0, 50)).noneMatch(read -> read.join().stale());
    soon().until(() -> ends.size() == 2 * pages.size());
    assertThat(Duration.ofNanos(server.lastRequest().nanos() - start))
        .as("50 at once, then 50 a second")
        .isGreaterThanOrEqualTo(Duration.ofMillis(1400));
    assertThat(pages).allMatch(page -> client.fetch(page).title().equals("new"));
    assertThat(server.requests()).hasSize(2 * pages.size());
  }

  @Test
  void nothingIsRefetchedWhileTheApiHasSaidToWait() {
    DeliveryClient client = client(builder -> builder.retryPolicy(DeliveryRetryPolicy.none()));
    server.answer(home("old"), Answer.throttled("60"));
    client.fetch(HOME);
    assertThatThrownBy(() -> client.fetch(Query.item("other"))).hasMessageStartingWith("HTTP 429");

    cache.invalidate(published("note", "home"));

    assertThat(client.fetch(HOME.withResponse()).stale()).isTrue();
    assertThat(server.requests()).hasSize(2);
  }
}
