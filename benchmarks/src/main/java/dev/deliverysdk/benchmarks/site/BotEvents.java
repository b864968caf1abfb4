package dev.deliverysdk.benchmarks.site;

import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.query.Query;
import dev.deliverysdk.testkit.Fault;
import dev.deliverysdk.testkit.Faults;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.logging.LogManager;
import java.util.stream.IntStream;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/**
 * Bots ask a Spring MVC application for 60 missing pages a second, while visitors read 50 cached
 * ones. It has Tomcat's 200 threads, and the starter's defaults with the cache on.
 */
final class BotEvents {
  // Long enough for the minute's quota to run out, and for the cached pages to expire.
  private static final int SECONDS = 75;
  private static final int CACHED_PAGES = 50;

  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final String articles;

  private BotEvents(ConfigurableApplicationContext site) {
    String port = site.getEnvironment().getRequiredProperty("local.server.port");
    articles = "http://127.0.0.1:" + port + "/articles/";
  }

  static List<Measure> repeatedSlugs() {
    return play(n -> "missing_" + n % 60, faults -> {});
  }

  static List<Measure> newSlugs() {
    return play(n -> "missing_" + n, faults -> {});
  }

  static List<Measure> stalledApi() {
    return play(n -> "missing_" + n, faults -> faults.always(Fault.stall()));
  }

  private static List<Measure> play(IntFunction<String> slug, Consumer<Faults> trouble) {
    LogManager.getLogManager().reset();
    try (Magazine magazine = new Magazine();
        ConfigurableApplicationContext site =
            SpringApplication.run(
                Application.class,
                "--spring.main.banner-mode=off",
                "--logging.level.root=off",
                "--server.address=127.0.0.1",
                "--server.port=0",
                "--server.shutdown=immediate",
                "--delivery.base-url=" + magazine.api.baseUrl(),
                "--delivery.environment-id=" + magazine.api.environmentId(),
                "--delivery.cache.enabled=true")) {
      BotEvents web = new BotEvents(site);
      web.warmUp();
      magazine.startCounting();
      trouble.accept(magazine.api.faults());
      Traffic bots = new Traffic(60, SECONDS, n -> web.get(slug.apply(n), 404));
      Traffic visitors = new Traffic(50, SECONDS, web::cachedPage);
      return List.of(
          Measure.atMost(0, "Cached pages that fail", (double) visitors.failures()),
          Measure.atMost(250, "Slowest cached page, ms", (double) visitors.millis(1)),
          Measure.of("99 in 100 cached pages within, ms", (double) visitors.millis(0.99)),
          Measure.of("Missing pages of 4,500 that give no 404", (double) bots.failures()),
          Measure.of(
              "Most threads of 200 inside the SDK", site.getBean(Application.class).mostBusy.get()),
          Measure.of("Most requests in a minute", magazine.mostRequestsIn(Duration.ofMinutes(1))),
          visitors.noise());
    }
  }

  /** Fills the cache, and has the JVM load and compile the code for both kinds of page. */
  private void warmUp() {
    IntStream.range(0, 50).forEach(n -> get("warm_up_" + n, 404).join());
    IntStream.range(0, 500).forEach(n -> cachedPage(n).join());
  }

  private CompletableFuture<?> cachedPage(int number) {
    return get(Magazine.codename(number % CACHED_PAGES), 200);
  }

  private CompletableFuture<?> get(String slug, int expected) {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(articles + slug)).timeout(Duration.ofSeconds(35)).build();
    return http.sendAsync(request, HttpResponse.BodyHandlers.discarding())
        .thenAccept(
            response -> {
              if (response.statusCode() != expected) {
                throw new IllegalStateException("Status " + response.statusCode());
              }
            });
  }

  @SpringBootApplication(proxyBeanMethods = false)
  @RestController
  static final class Application {
    final AtomicInteger mostBusy = new AtomicInteger();
    private final AtomicInteger busy = new AtomicInteger();
    private final DeliveryClient client;

    Application(DeliveryClient client) {
      this.client = client;
    }

    @GetMapping("/articles/{slug}")
    ResponseEntity<String> article(@PathVariable("slug") String slug) {
      mostBusy.accumulateAndGet(busy.incrementAndGet(), Math::max);
      try {
        return ResponseEntity.of(
            client
                .fetch(Query.item(slug, Magazine.Article.class).optional())
                .map(Magazine.Article::title));
      } finally {
        busy.decrementAndGet();
      }
    }
  }
}
