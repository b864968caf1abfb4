package dev.deliverysdk.benchmarks;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.DeliveryClientBuilder;
import dev.deliverysdk.query.Query;
import dev.failsafe.Failsafe;
import dev.failsafe.RetryPolicy;
import dev.failsafe.function.CheckedSupplier;
import java.io.IOException;
import java.net.Socket;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Many calls at once against a token bucket that answers 429 with {@code Retry-After: 1}. */
final class Bursts {
  private static final String LISTING = Fiction.articles(1);
  private static final byte[] OK = Loopback.response(200, LISTING);
  private static final byte[] CDN_HIT = Loopback.response(200, LISTING, "X-Cache: HIT");
  private static final byte[] THROTTLED = Loopback.response(429, "{}", "Retry-After: 1");
  private static final Query<?> QUERY = Query.items(Models.Article.class);

  private Bursts() {}

  static void run() throws Exception {
    Table.header(
        "Scenario", "Completed", "Time", "Over ideal", "Requests a call", "CDN hit meanwhile");
    for (int[] burst :
        new int[][] {
          {40, 4}, {40, 20}, {200, 20}, {200, 100}, {300, 100}, {1000, 100}, {2000, 100}
        }) {
      scenario(
          burst[0] + " at once, limit " + burst[1], burst[0], burst[1], 0, 1, builder -> builder);
    }
    plainFailsafe(1000, 100);
    scenario("150 a second for 6 s, limit 100", 900, 100, 150, 1, builder -> builder);
    scenario("900 from three clients, limit 100", 900, 100, 0, 3, builder -> builder);
    scenario(
        "1000 with rateLimit, limit 100", 1000, 100, 0, 1, builder -> builder.rateLimit(100, 2000));
  }

  private static void scenario(
      String name,
      int calls,
      int limit,
      int arrivalsPerSecond,
      int clientCount,
      UnaryOperator<DeliveryClientBuilder> settings)
      throws Exception {
    Bucket bucket = new Bucket(limit);
    try (Loopback server = new Loopback(bucket)) {
      List<DeliveryClient> clients =
          Stream.generate(() -> settings.apply(server.client()).build())
              .limit(clientCount)
              .toList();
      List<CompletableFuture<?>> results = new ArrayList<>();
      long start = System.nanoTime();
      for (int i = 0; i < calls; i++) {
        if (arrivalsPerSecond > 0) {
          NANOSECONDS.sleep(start + i * 1_000_000_000L / arrivalsPerSecond - System.nanoTime());
        }
        results.add(clients.get(i % clientCount).fetchAsync(QUERY));
      }
      Thread.sleep(500);
      long beforeHit = System.nanoTime();
      clients.get(0).fetch(Query.items().language("cached"));
      report(name, results, bucket, start, Table.time((double) (System.nanoTime() - beforeHit)));
      clients.forEach(DeliveryClient::close);
    }
  }

  /** The same statuses, retries and Retry-After, but each call on its own. */
  private static void plainFailsafe(int calls, int limit) throws Exception {
    Bucket bucket = new Bucket(limit);
    try (Loopback server = new Loopback(bucket)) {
      HttpClient http = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
      HttpRequest request = HttpRequest.newBuilder(server.url()).build();
      RetryPolicy<Integer> policy =
          RetryPolicy.<Integer>builder()
              .handleResult(429)
              .withMaxRetries(5)
              .withDelay(Duration.ofMillis(1000), Duration.ofMillis(1200))
              .build();
      CheckedSupplier<CompletableFuture<Integer>> attempt =
          () ->
              http.sendAsync(request, HttpResponse.BodyHandlers.discarding())
                  .thenApply(HttpResponse::statusCode);
      long start = System.nanoTime();
      List<CompletableFuture<?>> results = new ArrayList<>();
      for (int i = 0; i < calls; i++) {
        results.add(
            Failsafe.with(policy)
                .getStageAsync(attempt)
                .thenApply(status -> Objects.checkIndex(status, 300)));
      }
      report("plain Failsafe, " + calls + " at once, limit " + limit, results, bucket, start, "");
    }
  }

  private static void report(
      String name, List<CompletableFuture<?>> results, Bucket bucket, long start, String cdnHit) {
    long completed =
        results.stream()
            .filter(result -> result.handle((value, failure) -> failure == null).join())
            .count();
    double nanos = (double) (System.nanoTime() - start);
    double idealNanos = 1e9 * (results.size() - bucket.perSecond) / bucket.perSecond;
    Table.row(
        name,
        completed,
        Table.time(nanos),
        completed < results.size() ? "" : nanos / idealNanos,
        bucket.requests.get() / (double) results.size(),
        cdnHit);
  }

  /** Holds one second's worth of tokens. */
  private static final class Bucket implements Loopback.Handler {
    final int perSecond;
    final AtomicInteger requests = new AtomicInteger();
    private double tokens;
    private long filledAt = System.nanoTime();

    Bucket(int perSecond) {
      this.perSecond = perSecond;
      this.tokens = perSecond;
    }

    @Override
    public void answer(String request, Socket socket) throws IOException {
      socket
          .getOutputStream()
          .write(request.contains("cached") ? CDN_HIT : take() ? OK : THROTTLED);
    }

    private synchronized boolean take() {
      requests.incrementAndGet();
      long now = System.nanoTime();
      tokens = Math.min(perSecond, tokens + (now - filledAt) / 1e9 * perSecond);
      filledAt = now;
      boolean granted = tokens >= 1;
      tokens -= granted ? 1 : 0;
      return granted;
    }
  }
}
