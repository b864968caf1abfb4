package dev.deliverysdk.benchmarks.site;

import com.sun.net.httpserver.HttpServer;
import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.cache.DeliveryCache;
import dev.deliverysdk.testkit.Edit;
import dev.deliverysdk.webhook.WebhookVerifier;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** What editors can do to a site whose cache is full. */
final class EditorEvents implements AutoCloseable {
  private static final String SECRET = "fictional secret";
  private static final int DEFAULT_PATIENCE_MILLIS = 2000;
  private static final Duration DEFAULT_LIFETIME = Duration.ofMinutes(1);

  private final Magazine magazine = new Magazine();
  private final DeliveryCache cache = DeliveryCache.builder().build();
  private final DeliveryClient client = magazine.client().cache(cache).build();
  private final HttpServer webhooks =
      HttpServer.create(
          new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0), 0);

  private EditorEvents() throws IOException {
    WebhookVerifier verifier = WebhookVerifier.of(SECRET);
    webhooks.createContext(
        "/",
        exchange -> {
          try (exchange) {
            String signature =
                exchange.getRequestHeaders().getFirst(WebhookVerifier.SIGNATURE_HEADER);
            cache.invalidate(verifier.read(exchange.getRequestBody().readAllBytes(), signature));
            exchange.sendResponseHeaders(204, -1);
          }
        });
    webhooks.start();
    Magazine.PAGES.forEach(client::fetch);
    magazine.startCounting();
  }

  /** Editors publish 1,000 articles, 25 a second, under 300 reads a second. */
  static List<Measure> bulkPublish() throws IOException {
    try (EditorEvents site = new EditorEvents()) {
      site.addWebhook();
      AtomicLong lastOldRead = new AtomicLong(System.nanoTime());
      Traffic reads =
          new Traffic(
              300,
              55,
              n ->
                  site.client
                      .fetchAsync(Magazine.page(n))
                      .thenAccept(
                          page -> {
                            if (page.items().stream().anyMatch(article -> article.edition() < 2)) {
                              lastOldRead.set(System.nanoTime());
                            }
                          }));
      Traffic edits =
          new Traffic(25, Magazine.ARTICLES / 25, n -> site.setEdition(n, 2).webhooksDelivered());
      if (edits.failures() > 0) {
        throw new IllegalStateException("Some webhooks were not delivered");
      }
      long lastWebhook = System.nanoTime();
      return List.of(
          Measure.atMost(0, "Reads that fail", (double) reads.failures()),
          Measure.atMost(DEFAULT_PATIENCE_MILLIS, "Slowest read, ms", (double) reads.millis(1)),
          Measure.atMost(
              1000, "Requests in a minute", site.magazine.mostRequestsIn(Duration.ofMinutes(1))),
          Measure.atMost(
              5,
              "Seconds from the last webhook to the last old read",
              Math.max(0, lastOldRead.get() - lastWebhook) / 1e9));
    }
  }

  /** One article is published, and then the API goes down. */
  static List<Measure> publishThenDown() throws IOException {
    try (EditorEvents site = new EditorEvents()) {
      site.addWebhook();
      site.setEdition(0, 2).awaitWebhooks();
      site.magazine.api.faults().goDown();
      Traffic reads =
          new Traffic(Magazine.PAGES.size(), 1, n -> site.client.fetchAsync(Magazine.page(n)));
      return List.of(Measure.atMost(0, "Pages of 51 that fail", (double) reads.failures()));
    }
  }

  /** An editor types a fraction where the model has an int, and the good copy expires. */
  static List<Measure> misfit() throws IOException, InterruptedException {
    try (EditorEvents site = new EditorEvents()) {
      site.setEdition(Magazine.ARTICLES - 1, 1.5);
      // Another visitor of the CDN has made it drop its old copy.
      site.client.fetch(Magazine.page(0).skipCache().waitForNewContent().rawJson());
      Thread.sleep(DEFAULT_LIFETIME.plusSeconds(1).toMillis());
      site.magazine.startCounting();
      Traffic reads = new Traffic(300, 10, n -> site.client.fetchAsync(Magazine.page(0)));
      return List.of(
          Measure.atMost(0, "Reads of 3,000 that fail", (double) reads.failures()),
          Measure.of("Requests in those 10 s", (double) site.magazine.api.requestCount()));
    }
  }

  @Override
  public void close() {
    client.close();
    magazine.close();
    webhooks.stop(0);
  }

  private void addWebhook() {
    magazine.api.addWebhook(
        URI.create("http://127.0.0.1:" + webhooks.getAddress().getPort() + "/"), SECRET);
  }

  private Edit setEdition(int article, Number edition) {
    return magazine.api.change(Magazine.codename(article), item -> item.number("edition", edition));
  }
}
