package dev.deliverysdk.sync;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.deliverysdk.DeliveryApiException;
import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.content.Codename;
import dev.deliverysdk.content.ContentItem;
import dev.deliverysdk.retry.DeliveryRetryPolicy;
import dev.deliverysdk.sync.ContentCopy.Progress;
import dev.deliverysdk.testkit.Fault;
import dev.deliverysdk.testkit.LocalDeliveryApi;
import dev.deliverysdk.testkit.LocalDeliveryApiExtension;
import dev.deliverysdk.testkit.TestItem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ContentCopyTest {
  private static final TestItem ADA = TestItem.of("author", "ada").text("bio", "Fictional");
  private static final TestItem BOX = TestItem.of("box", "box").text("text", "A fact");
  private static final TestItem ROASTS =
      TestItem.of("article", "roasts")
          .linkedItems("author", "ada")
          .taxonomy("topics", "beans")
          .richText("body", BOX.asInsertedItem());

  @RegisterExtension
  static final LocalDeliveryApiExtension local =
      LocalDeliveryApiExtension.of(
          LocalDeliveryApi.builder()
              .items(ADA, BOX, ROASTS, ROASTS.language("es"))
              .cdn(Duration.ofDays(1)));

  @Codename("author")
  record Author(String bio) {}

  @Codename("article")
  record Article(List<Author> author) {}

  private final LocalDeliveryApi api = local.api();
  private final MemoryStore store = new MemoryStore();
  private final DeliveryClient client =
      DeliveryClient.builder()
          .baseUrl(api.baseUrl())
          .environmentId(api.environmentId())
          .retryPolicy(DeliveryRetryPolicy.none())
          .build();

  @AfterEach
  void close() {
    client.close();
  }

  @Test
  void exportsEachTranslationOnceAndThenRepeatsNothing() {
    List<Progress> heard = new ArrayList<>();
    assertThat(copy().onProgress(heard::add).build().update().stored()).isEqualTo(4);
    assertThat(names())
        .containsExactly("ada default", "box default", "roasts default", "roasts es");
    assertThat(heard)
        .startsWith(
            new Progress(Optional.of("default"), 0, 0), new Progress(Optional.of("es"), 3, 0))
        .endsWith(new Progress(Optional.empty(), 4, 0));

    api.clearRequests();
    assertThat(update().stored()).isZero();
    assertThat(api.requestCount()).isOne();
  }

  @Test
  void keepsToItsLanguagesAndTypesUntilTheyChange() {
    ContentCopy spanish = copy().languages("es").types("article").build();
    spanish.update();
    api.publish(ADA.language("es"));
    api.change("roasts", item -> item.name("Edited"));
    spanish.update();
    assertThat(names()).containsExactly("roasts es");
    assertThat(stored("roasts es").as(Article.class).author())
        .containsExactly(new Author("Fictional"));

    copy().languages("default").types("author").build().update();
    assertThat(names()).containsExactly("ada default");
  }

  @Test
  void anEditOfAnotherTypeIsNotLookedUp() {
    ContentCopy authors = copy().types("author").build();
    authors.update();
    api.change("roasts", item -> item.name("Edited"));
    api.clearRequests();
    assertThat(authors.update()).isEqualTo(new Progress(Optional.empty(), 0, 0));
    assertThat(api.requests()).allMatch(request -> request.path().endsWith("/sync"));
  }

  @Test
  void anUnknownLanguageIsAnErrorAndRemovesNothing() {
    update();
    assertThatThrownBy(() -> copy().languages("ES").build().update())
        .hasMessage("The copy is for the languages [ES], but the environment has [default, es].");
    assertThat(names()).hasSize(4);
  }

  @Test
  void aParentIsStoredAgainWithTheItemThatItEmbeds() {
    update();
    api.change("box", item -> item.text("text", "A better fact"));
    update();
    assertThat(stored("roasts default").richText("body").items().get(0).text("text"))
        .isEqualTo("A better fact");

    api.unpublish("box");
    assertThat(update().removed()).isOne();
    assertThat(stored("roasts default").richText("body").items()).isEmpty();

    api.rename("box", "fact_box");
    api.publish("fact_box");
    update();
    assertThat(stored("roasts default").richText("body").items()).hasSize(1);
  }

  @Test
  void anEditStoresNothingUnrelated() {
    update();
    api.change("roasts", "es", item -> item.name("Tuestes"));
    assertThat(update().stored()).isOne();
  }

  @Test
  void theCatchUpAfterABulkPublishBatchesItsLookups() {
    update();
    publishAuthors(1200);
    api.clearRequests();
    assertThat(update().stored()).isEqualTo(1200);
    assertThat(api.requestCount()).isLessThan(50);
  }

  @Test
  void anExportGoesOnFromItsLastPage() {
    publishAuthors(250);
    store.onStep =
        () -> {
          if (store.entries.size() > 220) {
            throw new IllegalStateException("Crash");
          }
        };
    assertThatThrownBy(this::update).hasMessage("Crash");
    store.onStep = () -> {};
    assertThat(update().stored()).isEqualTo(54);
    assertThat(names()).hasSize(254);
  }

  @Test
  void aBatchThatPassesTheCapOfItemsIsSplit() {
    publishAuthors(2100);
    for (int third = 0; third < 3; third++) {
      String[] authors =
          IntStream.range(700 * third, 700 * third + 700)
              .mapToObj(n -> "author_" + n)
              .toArray(String[]::new);
      api.publish(TestItem.of("list", "list_" + third).linkedItems("authors", authors));
    }
    copy().types("list").build().update();
    assertThat(store.items().map(list -> list.linkedItems("authors").size()))
        .containsExactly(700, 700, 700);

    api.publish(TestItem.of("list", "hub").linkedItems("lists", "list_0", "list_1", "list_2"));
    copy().types("list").depth(2).build().update();
    assertThat(stored("hub default").linkedItems("lists"))
        .as("an item that passes the cap alone comes less deep")
        .hasSize(3)
        .allMatch(list -> list.linkedItems("authors").missing().size() == 700);
  }

  @Test
  void aRefusedTokenLeadsToAnExportThatRemovesWhatHasGone() {
    api.publish(TestItem.of("author", "grace"));
    update();
    api.reset();
    update();
    assertThat(names()).hasSize(4).doesNotContain("grace default");
  }

  @Test
  void aTokenThatIsAlwaysRefusedIsAnErrorAndNoLoop() {
    update();
    api.faults().always(Fault.status(400).when(request -> request.path().endsWith("/sync")));
    assertThatThrownBy(this::update).isInstanceOf(DeliveryApiException.class);
  }

  @ParameterizedTest
  @ValueSource(strings = {"type", "taxonomy", "language"})
  void aChangeOfSchemaLeadsToAnExportNowAndAnotherWithinHours(String kind) {
    update();
    api.publish(
        switch (kind) {
          case "type" -> TestItem.of("author", "grace").text("motto", "New element");
          case "taxonomy" -> ROASTS.language("es").taxonomy("topics", "new_term");
          default -> ADA.language("cs");
        });
    assertThat(update().stored())
        .isEqualTo(kind.equals("taxonomy") ? 4 : 5)
        .isEqualTo(names().size());

    Position at = Position.parse(store.checkpoint.orElseThrow()).orElseThrow();
    assertThat(at.nextExport()).isBefore(Instant.now().plus(Duration.ofHours(7)));
    store.save(
        new Position(at.settings(), at.export(), at.syncToken(), false, "", "", Instant.EPOCH)
            .text());
    assertThat(update().stored()).isEqualTo(names().size());
  }

  @Test
  void staysWithinItsRate() {
    long start = System.nanoTime();
    ContentCopy.builder(client, store, store).build().update();
    // The first permit may be taken at the very end of its tenth of a second.
    assertThat(Duration.ofNanos(System.nanoTime() - start))
        .isGreaterThan(Duration.ofMillis(100 * (api.requestCount() - 2)));
    assertThat(api.requestCount()).isGreaterThan(5);
  }

  @Test
  void followsThroughAFailureUntilItIsInterrupted() throws InterruptedException {
    api.faults().next(1, Fault.status(503));
    Thread follower = new Thread(() -> copy().build().follow(Duration.ofMillis(10)));
    follower.start();
    try {
      await().atMost(Duration.ofMinutes(1)).until(() -> names().size() == 4);
      api.delete("ada");
      await().atMost(Duration.ofMinutes(1)).until(() -> names().size() == 3);
    } finally {
      follower.interrupt();
      follower.join();
    }
  }

  @Test
  void aCheckpointFileSurvivesAnEditorAndADamagedOneStartsAgain(@TempDir Path folder)
      throws IOException {
    Path file = folder.resolve("state/checkpoint");
    ContentCopy copy =
        ContentCopy.builder(client, store, Checkpoint.inFile(file)).requestsPerSecond(1000).build();
    copy.update();
    Files.writeString(file, Files.readString(file).replace("\n", "\r\n") + "\r\n");
    assertThat(copy.update().stored()).isZero();

    Files.writeString(file, "");
    api.delete("ada");
    assertThat(copy.update().stored()).isEqualTo(3);
    assertThat(names()).hasSize(3);

    byte[] bytes = Files.readAllBytes(file);
    int inToken = Files.readString(file).indexOf("\nfalse") - 2;
    for (int damage : new int[] {0xFF, 0}) {
      bytes[inToken] = (byte) damage;
      Files.write(file, bytes);
      assertThat(copy.update().stored()).isEqualTo(3);
    }
  }

  @Test
  void draftsLeaveWhenThePublishedClientTakesOver() {
    try (LocalDeliveryApi both =
            LocalDeliveryApi.builder().items(ADA).previewApiKey("key").start();
        DeliveryClient preview =
            DeliveryClient.builder()
                .baseUrl(both.previewBaseUrl())
                .environmentId(both.environmentId())
                .previewApiKey("key")
                .build();
        DeliveryClient published =
            DeliveryClient.builder()
                .baseUrl(both.baseUrl())
                .environmentId(both.environmentId())
                .build()) {
      both.saveDraft(BOX);
      ContentCopy.builder(preview, store, store).requestsPerSecond(1000).build().update();
      assertThat(names()).hasSize(2);
      both.clearRequests();
      ContentCopy.builder(published, store, store).requestsPerSecond(1000).build().update();
      assertThat(names()).containsExactly("ada default");
      assertThat(both.requests().get(0).path())
          .as("the API need not refuse the old token")
          .endsWith("/sync/init");
    }
  }

  @Test
  @Timeout(60)
  void followingEndsWhenTheClientIsClosed() {
    client.close();
    copy().build().follow(Duration.ofMillis(10));
    assertThat(Thread.interrupted()).isFalse();
  }

  @Test
  void refusesBadSettings() {
    assertThatIllegalArgumentException().isThrownBy(() -> copy().languages());
    assertThatIllegalArgumentException().isThrownBy(() -> copy().types(" "));
    assertThatIllegalArgumentException().isThrownBy(() -> copy().depth(-1));
    assertThatIllegalArgumentException().isThrownBy(() -> copy().requestsPerSecond(0));
    assertThatIllegalArgumentException().isThrownBy(() -> copy().exportEvery(Duration.ZERO));
  }

  private ContentCopy.Builder copy() {
    return ContentCopy.builder(client, store, store).requestsPerSecond(1_000_000);
  }

  private Progress update() {
    return copy().build().update();
  }

  private void publishAuthors(int count) {
    IntStream.range(0, count).forEach(n -> api.publish(TestItem.of("author", "author_" + n)));
  }

  private List<String> names() {
    return store.items().map(ContentCopyTest::name).sorted().toList();
  }

  private ContentItem stored(String name) {
    return store.items().filter(item -> name(item).equals(name)).findAny().orElseThrow();
  }

  private static String name(ContentItem item) {
    return item.system().codename() + " " + item.system().language();
  }
}
