package dev.deliverysdk.cache;

import static dev.deliverysdk.support.Site.home;
import static dev.deliverysdk.support.Site.published;
import static dev.deliverysdk.support.Site.soon;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.query.Field;
import dev.deliverysdk.query.Query;
import dev.deliverysdk.retry.DeliveryRetryPolicy;
import dev.deliverysdk.support.Answer;
import dev.deliverysdk.support.Content;
import dev.deliverysdk.support.Note;
import dev.deliverysdk.support.Site;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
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
        .as("70 at once, then 50 a second")
        .isGreaterThanOrEqualTo(Duration.ofSeconds(1));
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

  @Test
  void theEditedPageIsSeenAtOnceThoughEveryLookupBySlugIsOutdated() {
    server.answer(
        Answer.depending(
            request ->
                Answer.json(
                    Content.listing(
                        List.of(
                            Site.item("note", request.parameter("elements.url[eq]").orElseThrow())),
                        false))));
    DeliveryClient client = client();
    var lookups =
        IntStream.range(0, 300)
            .mapToObj(
                n ->
                    Query.items(Note.class)
                        .where(Field.urlSlug("url").eq("n" + n))
                        .first()
                        .withResponse())
            .toList();
    lookups.forEach(client::fetch);

    cache.invalidate(published("note", "n299"));
    var reads = lookups.stream().map(client::fetchAsync).toList();

    assertThat(reads.get(299).join().stale()).isFalse();
  }

  @Test
  void aListingThatABulkOfRemovalsKeepsWithdrawingIsFetchedAtAPace() {
    server.answer(Answer.json(Content.listing(List.of(Site.item("note", "home")), false)));
    DeliveryClient client = client();
    List<CompletableFuture<?>> reads = new ArrayList<>();
    long start = System.nanoTime();

    for (int n = 0; n < 500; n++) {
      cache.invalidate(Site.change("unpublished", Site.id("home"), "note", "home"));
      reads.add(client.fetchAsync(Query.items().limit(1 + n % 5)));
      LockSupport.parkNanos(1_000_000);
    }

    reads.forEach(CompletableFuture::join);
    long seconds = 1 + Duration.ofNanos(System.nanoTime() - start).toSeconds();
    assertThat((long) server.requests().size()).isLessThanOrEqualTo(15 + 20 * seconds);
  }
}
