package dev.deliverysdk.cache;

import static dev.deliverysdk.support.Site.held;
import static dev.deliverysdk.support.Site.home;
import static dev.deliverysdk.support.Site.published;
import static dev.deliverysdk.support.Site.soon;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.deliverysdk.DeliveryApiException;
import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.DeliveryException;
import dev.deliverysdk.DeliveryTimeoutException;
import dev.deliverysdk.StopReason;
import dev.deliverysdk.query.Query;
import dev.deliverysdk.support.Answer;
import dev.deliverysdk.support.Content;
import dev.deliverysdk.support.Events;
import dev.deliverysdk.support.Note;
import dev.deliverysdk.support.Site;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Callers who miss together, and invalidations that overtake them. */
class SharedFetchTest extends CacheFixture {
  @Test
  void concurrentMissesMakeOneCallAndAllKnowItsAttempts() {
    server.answer(held(release, Answer.status(503, "")), home("one"));
    DeliveryClient client = client();

    var calls =
        IntStream.range(0, 50)
            .parallel()
            .mapToObj(n -> client.fetchAsync(HOME.withResponse()))
            .toList();
    release.countDown();

    assertThat(calls)
        .map(CompletableFuture::join)
        .allMatch(each -> each.value().title().equals("one") && each.attempts() == 2);
    assertThat(server.requests()).hasSize(2);
    assertThat(attempts).hasSize(2);
    assertThat(ends).singleElement().satisfies(end -> assertThat(end.attempts()).isEqualTo(2));
  }

  @Test
  void theFirstCallersCancelDoesNotHurtTheOthers() {
    server.answer(held(release, home("one")));
    DeliveryClient client = client();
    var first = client.fetchAsync(HOME);
    var second = client.fetchAsync(HOME);

    first.cancel(true);
    Thread.currentThread().interrupt();
    assertThatExceptionOfType(DeliveryException.class).isThrownBy(() -> client.fetch(HOME));
    assertThat(Thread.interrupted()).isTrue();
    release.countDown();

    assertThat(second.join().title()).isEqualTo("one");
    assertThat(server.requests()).hasSize(1);
  }

  @Test
  void theLastCancelFreesTheSocketAndTheNextCallStartsAnew() {
    server.answer(Answer.stall(), home("one"));
    DeliveryClient client = client();
    var calls = List.of(client.fetchAsync(HOME), client.fetchAsync(HOME));
    awaitRequests(1);

    calls.forEach(call -> call.cancel(true));

    soon().until(() -> server.connectionsOpen() == 0 && ends.size() == 1);
    assertThat(ends.get(0).failure()).containsInstanceOf(CancellationException.class);
    assertThat(client.fetch(HOME).title()).isEqualTo("one");
  }

  @Test
  void eachCallerGetsItsOwnCopyOfAFailure() {
    server.answer(held(release, Answer.status(500, "")));
    DeliveryClient client = client();
    var calls = List.of(client.fetchAsync(HOME), client.fetchAsync(HOME));
    release.countDown();

    assertThat(calls.stream().map(SharedFetchTest::failureOf))
        .doesNotHaveDuplicates()
        .allSatisfy(
            failure -> {
              assertThat(failure).isInstanceOf(DeliveryApiException.class);
              assertThat(failure.attempts()).isEqualTo(6);
              assertThat(failure.stopReason()).contains(StopReason.OUT_OF_ATTEMPTS);
            });
    assertThat(server.requests()).hasSize(6);
  }

  @Test
  void aTimeoutIsOneToTheCallerAndToListeners() {
    server.answer(Answer.stall());
    DeliveryClient client = client(builder -> builder.timeout(Duration.ofMillis(300)));

    DeliveryException failure = failureOf(client.fetchAsync(HOME));

    assertThat(failure).isInstanceOf(DeliveryTimeoutException.class);
    assertThat(failure.stopReason()).contains(StopReason.DEADLINE);
    soon().until(() -> ends.size() == 1);
    assertThat(ends.get(0).failure()).containsInstanceOf(DeliveryTimeoutException.class);
    assertThat(failure.attempts()).isEqualTo(ends.get(0).attempts());
  }

  @Test
  void closingEndsEveryWait() {
    server.answer(Answer.stall());
    DeliveryClient client = client();
    var first = client.fetchAsync(HOME);
    var second = client.fetchAsync(HOME);
    awaitRequests(1);

    client.close();

    assertThat(Stream.of(first, second).map(call -> failureOf(call).stopReason().orElseThrow()))
        .containsOnly(StopReason.CLOSED);
  }

  @Test
  void aFetchInFlightCannotPutTheOldBodyBack() {
    server.answer(held(release, home("old")), home("new"));
    DeliveryClient client = client();
    var slow = client.fetchAsync(HOME);
    awaitRequests(1);

    cache.invalidate(published("note", "home"));
    release.countDown();

    assertThat(slow.join().title()).isEqualTo("old");
    assertThat(client.fetch(HOME).title()).isEqualTo("new");
    assertThat(server.lastRequest().headers()).containsEntry(WAIT_HEADER, "true");
  }

  @Test
  void aLaterCallerNeitherJoinsTheOldFetchNorIsOverwrittenByIt() {
    server.answer(held(release, home("old")), home("new"));
    DeliveryClient client = client();
    var slow = client.fetchAsync(HOME);
    awaitRequests(1);

    cache.invalidateAll();
    assertThat(client.fetch(HOME).title()).isEqualTo("new");
    release.countDown();
    slow.join();

    assertThat(client.fetch(HOME).title()).isEqualTo("new");
    assertThat(server.requests()).hasSize(2);
  }

  @Test
  void anUnrelatedChangeSparesAFetchInFlight() {
    server.answer(held(release, home("one")));
    DeliveryClient client = client();
    var slow = client.fetchAsync(HOME);

    cache.invalidate(published("note", "other"));
    release.countDown();

    assertThat(slow.join()).isSameAs(client.fetch(HOME));
  }

  @Test
  void callersShareAFetchWhileUnrelatedWebhooksArrive() {
    server.answer(held(release, home("one")));
    DeliveryClient client = client();
    List<CompletableFuture<Note>> calls = new ArrayList<>();
    for (int n = 0; n < 100; n++) {
      calls.add(client.fetchAsync(HOME));
      cache.invalidate(published("note", "other" + n));
    }
    release.countDown();

    assertThat(calls).map(CompletableFuture::join).containsOnly(new Note("one"));
    assertThat(server.requests()).hasSize(1);
  }

  @Test
  void aCallerWhoJoinedAfterAChangeThatOnlyTheReplyShowsGetsTheNewContent() {
    String old =
        Content.single(
            Site.item("note", "home", Content.text("title", "old"), Content.links("by", "ada")));
    server.answer(held(release, Answer.json(old)), home("new"));
    DeliveryClient client = client();
    var early = client.fetchAsync(HOME);
    awaitRequests(1);
    cache.invalidate(published("author", "ada"));
    var late = client.fetchAsync(HOME);
    release.countDown();

    assertThat(early.join().title()).isEqualTo("old");
    assertThat(late.join().title()).isEqualTo("new");
  }

  @Test
  void aCallerWhoJoinsLateKeepsItsOwnDeadline() {
    server.answer(Answer.stall(), home("one"));
    DeliveryClient client = client(builder -> builder.timeout(Duration.ofSeconds(4)));
    var first = client.fetchAsync(HOME);
    soon().pollDelay(Duration.ofSeconds(2)).until(() -> server.requests().size() == 1);

    assertThat(client.fetch(HOME).title()).isEqualTo("one");
    assertThat(failureOf(first).stopReason()).contains(StopReason.DEADLINE);
  }

  @Test
  void aCallerDoesNotWaitOutAnothersLongBackoff() {
    server.answer(Answer.status(503, "", "Retry-After: 50"), home("one"));
    Events events = new Events();
    DeliveryClient client = client(builder -> builder.timeout(HOUR).listener(events));
    var first = client.fetchAsync(HOME);
    soon().until(() -> events.waits.size() == 1);

    assertThat(client.fetch(HOME).title()).isEqualTo("one");
    assertThat(first).isNotDone();
  }

  @Test
  void aSlowSuccessDoesNotBringBackWhatANewer404Removed() {
    server.answer(
        held(release, home("old")), Answer.status(404, Content.error(100, "No such item.")));
    DeliveryClient client = client();
    var slow = client.fetchAsync(HOME);
    awaitRequests(1);
    assertThat(client.fetch(HOME.waitForNewContent().optional())).isEmpty();
    advance(Duration.ofMinutes(1));

    release.countDown();
    slow.join();

    assertThat(client.fetch(HOME.optional())).isEmpty();
  }

  @Test
  void callersOfAListingShareFetchesWhileItemsOfItsTypeArePublished() {
    server.answer(held(release, Answer.json(Content.listing(List.of(Content.note("a")), false))));
    DeliveryClient client = client();
    List<CompletableFuture<?>> calls = new ArrayList<>();
    long start = System.nanoTime();
    for (int n = 0; n < 100; n++) {
      calls.add(client.fetchAsync(Query.items(Note.class)));
      cache.invalidate(published("note", "other" + n));
    }
    long seconds = Duration.ofNanos(System.nanoTime() - start).toSeconds();
    release.countDown();

    calls.forEach(CompletableFuture::join);
    assertThat((long) server.requests().size()).isLessThanOrEqualTo(4 + seconds);
  }

  @Test
  void aCallerWhoJoinedAFetchFromBeforeAPublishDoesNotGetIts404() {
    Answer missing = held(release, Answer.status(404, Content.error(100, "No such item.")));
    server.answer(missing, missing, home("new"));
    DeliveryClient client = client();
    List<CompletableFuture<Optional<Note>>> calls = new ArrayList<>();
    for (int n = 1; n <= 2; n++) {
      calls.add(client.fetchAsync(HOME.optional()));
      awaitRequests(n);
      cache.invalidate(published("note", "home"));
    }
    var late = client.fetchAsync(HOME.optional());
    release.countDown();

    assertThat(late.join()).contains(new Note("new"));
    assertThat(calls).map(CompletableFuture::join).allMatch(Optional::isEmpty);
  }

  private static DeliveryException failureOf(CompletableFuture<?> call) {
    return (DeliveryException) call.handle((value, failure) -> failure).join();
  }
}
