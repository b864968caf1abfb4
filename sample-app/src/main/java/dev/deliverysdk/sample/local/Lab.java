package dev.deliverysdk.sample.local;

import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.DeliveryException;
import dev.deliverysdk.StopReason;
import dev.deliverysdk.query.DeliveryResponse;
import dev.deliverysdk.query.Page;
import dev.deliverysdk.query.Query;
import dev.deliverysdk.sample.content.Edition;
import dev.deliverysdk.sample.content.Queries;
import dev.deliverysdk.sample.model.Article;
import dev.deliverysdk.testkit.Edit;
import dev.deliverysdk.testkit.Fault;
import dev.deliverysdk.testkit.LocalDeliveryApi;
import dev.failsafe.Failsafe;
import dev.failsafe.RetryPolicy;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.stereotype.Component;

/** Makes the local API misbehave, and calls it through the site's own client. */
@Component
@ConditionalOnBean(LocalDeliveryApi.class)
class Lab {
  private static final String STORY = "lighthouse";
  private static final Query<Page<Article>> FRONT_PAGE = frontPage(Edition.ENGLISH);

  /** Faults aim at this header, so that no visitor or background refresh takes them. */
  private static final String MARK = "X-Lab";

  private static final Query<?> PROBE = Query.item(STORY).header(MARK, "probe").skipCache();
  private static final int BURST = 20;
  private static final int BULK = 500;
  private static final RetryPolicy<Object> UNTIL_TRUE =
      RetryPolicy.builder()
          .handleResult(false)
          .handle(DeliveryException.class)
          .withDelay(Duration.ofMillis(500))
          .withMaxRetries(60)
          .build();

  private final LocalDeliveryApi api;
  private final DeliveryClient client;
  private final List<DeliveryClient> allClients;
  private final Recorder recorder;

  /** It is fair, so that presses apply in the order in which they came. */
  private final Lock turn = new ReentrantLock(true);

  private int edits;
  private volatile @Nullable Report latest;

  Lab(
      LocalDeliveryApi api,
      DeliveryClient client,
      List<DeliveryClient> allClients,
      Recorder recorder) {
    this.api = api;
    this.client = client;
    this.allClients = allClients;
    this.recorder = recorder;
  }

  Optional<Report> latest() {
    return Optional.ofNullable(latest);
  }

  boolean apiIsDown() {
    return api.faults().isDown();
  }

  /** Runs one at a time, each from a healthy API. Only an outage outlasts its experiment. */
  void run(Experiment experiment) {
    turn.lock();
    try {
      api.faults().clear();
      awaitClosedCircuits();
      fillCache();
      latest = recorder.record(experiment, () -> perform(experiment));
    } finally {
      if (!apiIsDown()) {
        api.faults().clear();
      }
      turn.unlock();
    }
  }

  /** The preview client has a circuit breaker of its own. */
  private void awaitClosedCircuits() {
    allClients.forEach(each -> Failsafe.with(UNTIL_TRUE).run(() -> each.fetch(PROBE)));
  }

  /** Makes both front pages cached and current, whatever the last experiment left. */
  private void fillCache() {
    client.fetch(Queries.topics());
    Stream.of(Edition.values())
        .forEach(edition -> client.fetch(frontPage(edition).waitForNewContent()));
  }

  private void perform(Experiment experiment) {
    switch (experiment) {
      case THROTTLE_SECONDS -> callThrough(2, Fault.status(429).retryAfter(Duration.ofSeconds(1)));
      case THROTTLE_DATE -> callThrough(1, Fault.status(429).retryAfterDate(Duration.ofSeconds(2)));
      case FAIL -> callThrough(3, Fault.status(503));
      case STALL -> callThrough(1, Fault.stall());
      case BURST -> {
        api.faults().rateLimit(8, Duration.ofSeconds(1));
        call(BURST);
      }
      case TRIP_BREAKER -> tripBreaker();
      case PUBLISH -> {
        readFrontPage();
        publish();
        readFrontPage();
        readFrontPage();
      }
      case BULK_PUBLISH -> publishInBulk();
      case EDIT_THEN_OUTAGE -> {
        publish();
        goDown();
      }
      case GO_DOWN -> goDown();
      case COME_BACK -> call(1);
    }
  }

  private void callThrough(int failures, Fault fault) {
    api.faults().next(failures, fault.when(request -> request.header(MARK).isPresent()));
    call(1);
  }

  /** A failure is a result here, and the timeline shows it. */
  private void call(int atOnce) {
    CompletableFuture<?>[] calls =
        Stream.generate(() -> client.fetchAsync(PROBE))
            .limit(atOnce)
            .toArray(CompletableFuture<?>[]::new);
    CompletableFuture.allOf(calls).exceptionally(failure -> null).join();
  }

  private void tripBreaker() {
    api.faults().always(Fault.status(503));
    recorder.note("The API answers every request with 503.");
    Failsafe.with(UNTIL_TRUE).get(this::isRefused);
    recorder.note("The circuit breaker is open. Calls fail at once, and send nothing.");
    api.faults().clear();
    recorder.note("The API is well again.");
    Failsafe.with(UNTIL_TRUE).run(() -> client.fetch(PROBE));
    recorder.note("The breaker lets a trial through, and closes.");
  }

  private boolean isRefused() {
    try {
      client.fetch(PROBE);
      return false;
    } catch (DeliveryException e) {
      return e.attempts() == 0 && e.stopReason().equals(Optional.of(StopReason.CIRCUIT_OPEN));
    }
  }

  private void publish() {
    recorder.note("An editor publishes a new title.");
    edit().awaitWebhooks();
    recorder.note("Its signed webhook has marked the cached pages that show it as outdated.");
  }

  private void publishInBulk() {
    api.faults().realRateLimits();
    long requestsBefore = api.requestCount();
    int stale = 0;
    for (int n = 0; n < BULK; n++) {
      edit().awaitWebhooks();
      stale += client.fetch(FRONT_PAGE.withResponse()).stale() ? 1 : 0;
    }
    recorder.note(
        "%d edits are published, and the front page is read after each. No read fails, %d get an outdated copy, and the API gets %d requests, counting refetches in the background."
            .formatted(BULK, stale, api.requestCount() - requestsBefore));
    Failsafe.with(UNTIL_TRUE).get(() -> !client.fetch(FRONT_PAGE.withResponse()).stale());
    readFrontPage();
  }

  private Edit edit() {
    String title = "The lighthouse that keeps its own hours (revision " + ++edits + ")";
    return api.change(STORY, story -> story.text("title", title));
  }

  private void goDown() {
    api.faults().goDown();
    recorder.note("The API goes down.");
    readFrontPage();
    call(1);
  }

  private void readFrontPage() {
    DeliveryResponse<Page<Article>> page = client.fetch(FRONT_PAGE.withResponse());
    recorder.note(
        "The front page comes from the %s%s: “%s”"
            .formatted(
                page.fromCache() ? "cache" : "API",
                page.stale() ? ", marked stale" : "",
                page.value().items().get(0).title()));
  }

  private static Query<Page<Article>> frontPage(Edition edition) {
    return Queries.page(Queries.newestFirst(edition), 1);
  }
}
