package dev.deliverysdk.sample.local;

import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.DeliveryException;
import dev.deliverysdk.query.DeliveryResponse;
import dev.deliverysdk.query.Query;
import dev.deliverysdk.sample.content.Edition;
import dev.deliverysdk.sample.content.Queries;
import dev.deliverysdk.sample.model.Article;
import dev.deliverysdk.testkit.Fault;
import dev.deliverysdk.testkit.LocalDeliveryApi;
import dev.failsafe.Failsafe;
import dev.failsafe.RetryPolicy;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.stereotype.Component;

/** Makes the local API misbehave, and calls it through the site's own client. */
@Component
@ConditionalOnBean(LocalDeliveryApi.class)
class Lab {
  private static final String CODENAME = "lighthouse";
  private static final String SLUG = "the-lighthouse-that-keeps-its-own-hours";
  private static final Query<Optional<Article>> PAGE = Queries.articleBySlug(Edition.ENGLISH, SLUG);
  private static final Query<?> PROBE = Query.item(CODENAME).skipCache();
  private static final int BURST = 20;
  private static final RetryPolicy<Object> UNTIL_CIRCUIT_CLOSES =
      RetryPolicy.builder()
          .handle(DeliveryException.class)
          .withDelay(Duration.ofMillis(250))
          .withMaxRetries(40)
          .build();

  private final LocalDeliveryApi api;
  private final DeliveryClient client;
  private final Recorder recorder;
  private int edits;
  private volatile @Nullable Report latest;

  Lab(LocalDeliveryApi api, DeliveryClient client, Recorder recorder) {
    this.api = api;
    this.client = client;
    this.recorder = recorder;
  }

  Optional<Report> latest() {
    return Optional.ofNullable(latest);
  }

  String articlePath() {
    return Edition.ENGLISH.articlePath(SLUG);
  }

  /** Runs one at a time, each from a healthy API. Only an outage outlasts its experiment. */
  synchronized void run(Experiment experiment) {
    api.faults().clear();
    Failsafe.with(UNTIL_CIRCUIT_CLOSES).run(() -> client.fetch(PROBE));
    fillCache();
    try {
      latest = recorder.record(experiment, () -> perform(experiment));
    } finally {
      if (experiment != Experiment.GO_DOWN) {
        api.faults().clear();
      }
    }
  }

  /** As if someone had just been to the front page and the article. */
  private void fillCache() {
    client.fetch(Queries.topics());
    client.fetch(Queries.page(Edition.ENGLISH, null, 1));
    client.fetch(PAGE);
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
      case PUBLISH -> publish();
      case GO_DOWN -> {
        api.faults().goDown();
        call(1);
        readPage();
      }
      case COME_BACK -> call(1);
    }
  }

  private void callThrough(int failures, Fault fault) {
    api.faults().next(failures, fault);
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

  private void publish() {
    readPage();
    String title = "The lighthouse that keeps its own hours (revision " + ++edits + ")";
    recorder.note("An editor publishes a new title.");
    api.change(CODENAME, article -> article.text("title", title)).awaitWebhooks();
    readPage();
    readPage();
  }

  private void readPage() {
    DeliveryResponse<Optional<Article>> page = client.fetch(PAGE.withResponse());
    recorder.note(
        "The page comes from the %s: “%s”"
            .formatted(page.fromCache() ? "cache" : "API", page.value().orElseThrow().title()));
  }
}
