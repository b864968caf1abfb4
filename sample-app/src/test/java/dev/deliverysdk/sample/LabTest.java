package dev.deliverysdk.sample;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.query.Query;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import org.jsoup.Connection;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** The lab says what happened, and nothing else. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class LabTest {
  private static Site site;
  private final Visitor visitor = new Visitor(site);

  @BeforeAll
  static void start() {
    site = Site.withEditor();
  }

  @AfterAll
  static void stop() {
    site.close();
  }

  @Test
  void otherCallsNeitherTakeAFaultNorLandOnTheTimeline() throws Exception {
    visitor.press("COME_BACK");
    DeliveryClient client = site.context().getBean(DeliveryClient.class);
    FutureTask<Document> pressed = inBackground(() -> visitor.press("FAIL"));
    while (!pressed.isDone()) {
      client.fetch(Query.item("lighthouse").skipCache());
    }
    assertThat(pressed.get().select(".call svg").eachAttr("aria-label"))
        .containsExactly("503, backoff, 503, backoff, 503, backoff, 200");
  }

  @Test
  void pressesApplyInOrder() throws Exception {
    List<FutureTask<Document>> presses = new ArrayList<>();
    for (String experiment : List.of("THROTTLE_SECONDS", "GO_DOWN", "COME_BACK")) {
      long before = threadsInTheLab();
      FutureTask<Document> press = inBackground(() -> new Visitor(site).press(experiment));
      await()
          .atMost(Duration.ofMinutes(1))
          .until(() -> press.isDone() || threadsInTheLab() > before);
      presses.add(press);
    }
    for (FutureTask<Document> press : presses) {
      press.get();
    }
    assertThat(visitor.page("/lab").select(".report h2").text()).isEqualTo("Come back");
    assertThat(site.api().faults().isDown()).isFalse();
  }

  @Test
  void aBurstGivesItsTotal() throws IOException {
    Document lab = visitor.press("BURST");
    assertThat(lab.select(".outcome").eachText()).hasSize(20).allMatch(o -> o.startsWith("OK"));
    assertThat(lab.select(".total").text())
        .matches("20 of the lab’s 20 calls to the API succeeded, with \\d+ attempts in \\d+ ms.");
  }

  @Test
  void theBreakerOpensAndCloses() throws IOException {
    List<String> outcomes = visitor.press("TRIP_BREAKER").select(".outcome").eachText();
    assertThat(outcomes)
        .anyMatch(outcome -> outcome.startsWith("Stopped by the breaker after 0 attempts"));
    assertThat(outcomes).last().asString().startsWith("OK");
  }

  // The ordered tests run first, while the cache's budget for refetches is whole.
  @Test
  @Order(1)
  void aWebhookRefreshesThePage() throws IOException {
    List<String> notes = notes(visitor.press("PUBLISH"));
    assertThat(notes).hasSize(5);
    assertThat(notes.get(3)).contains("from the API", publishedTitle());
    assertThat(notes.get(4)).contains("from the cache:", publishedTitle());
  }

  @Test
  void aBulkPublishFailsNoReadAndEndsCurrent() throws IOException {
    List<String> notes = notes(visitor.press("BULK_PUBLISH"));
    assertThat(notes.get(0)).startsWith("500 edits").contains("No read fails");
    assertThat(notes.get(1)).doesNotContain("stale").contains(publishedTitle());
  }

  @Test
  void afterAnEditAndAnOutageEveryVisitedPageStillOpens() throws IOException {
    visitor.press("COME_BACK");
    List<String> visited = new ArrayList<>(visitor.crawl().keySet());
    visited.addAll(List.of("/sitemap.xml", "/api/articles", "/api/articles/lighthouse"));
    for (String path : visited) {
      assertThat(visitor.status(path)).as(path).isEqualTo(200);
    }

    assertThat(notes(visitor.press("EDIT_THEN_OUTAGE")))
        .last()
        .asString()
        .contains("from the cache, marked stale");
    assertThat(site.api().faults().isDown()).isTrue();
    assertThat(visited).hasSizeGreaterThan(51);
    for (String path : visited) {
      Connection.Response response = visitor.get(path);
      assertThat(response.statusCode()).as(path).isEqualTo(200);
      assertThat(response.body()).as(path).doesNotContain("role=\"alert\"");
    }
  }

  @Test
  void anEditorGetsThePublishedPageInAnOutageAndDraftsRightAfter() throws IOException {
    visitor.press("COME_BACK");
    Visitor reader = new Visitor(site);
    List<String> paths = List.of("/", "/es/", "/?page=2", "/authors", "/es/articles/tea/t%C3%A9");
    for (String path : paths) {
      reader.page(path);
    }
    visitor.signIn(Site.PASSWORD);
    assertThat(visitor.press("GO_DOWN").select("[data-down=true]")).hasSize(1);
    // Enough failures to open the preview client's circuit breaker.
    for (String path : paths) {
      Document page = visitor.page(path);
      assertThat(page.select("h1, h2").text()).isEqualTo(reader.page(path).select("h1, h2").text());
      assertThat(page.select(".editor-banner").text()).containsAnyOf("published", "publicado");
      assertThat(page.location()).as("what a reload asks for").isEqualTo(site.url(path));
      assertThat(visitor.get(path).header("Cache-Control")).contains("no-store");
    }
    for (String path : List.of("/authors/nobody_has_asked", "/es/articles/a%C3%B1o%20%3F")) {
      assertThat(visitor.status(path)).as(path).isEqualTo(503);
    }

    assertThat(visitor.press("COME_BACK").select("[data-down=false]")).hasSize(1);
    assertThat(visitor.page("/").select(".lead .status").text()).isEqualTo("Draft");
  }

  @Test
  @Order(2)
  void anExperimentAfterAnOutageStartsFromCurrentPages() throws IOException {
    Document outage = visitor.press("EDIT_THEN_OUTAGE");
    assertThat(outage.select(".call code").eachText())
        .containsExactly("/items", "/items/lighthouse");
    assertThat(notes(visitor.press("GO_DOWN")).get(1)).doesNotContain("stale");
  }

  @Test
  void aStalledAttemptTimesOutAndIsRetried() throws IOException {
    try (Site impatient =
        Site.start("delivery.attempt-timeout=1s", "delivery.retry.max-retries=20")) {
      assertThat(new Visitor(impatient).press("STALL").select(".call svg").attr("aria-label"))
          .matches("timeout, backoff, .*200");
    }
  }

  @Test
  void itTakesOnlyItsOwnForm() throws IOException {
    var refused = visitor.post("/lab", "experiment", "GO_DOWN");
    assertThat(refused.statusCode()).isEqualTo(403);
    assertThat(refused.body()).contains("That form is out of date");
  }

  private static String publishedTitle() {
    DeliveryClient client = site.context().getBean(DeliveryClient.class);
    return client.fetch(Query.item("lighthouse").skipCache()).text("title");
  }

  private static List<String> notes(Document lab) {
    return lab.select(".notes li > :last-child").eachText();
  }

  private static long threadsInTheLab() {
    return Thread.getAllStackTraces().values().stream()
        .filter(stack -> List.of(stack).toString().contains(".local.Lab.run("))
        .count();
  }

  private static FutureTask<Document> inBackground(Callable<Document> press) {
    FutureTask<Document> task = new FutureTask<>(press);
    new Thread(task).start();
    return task;
  }
}
