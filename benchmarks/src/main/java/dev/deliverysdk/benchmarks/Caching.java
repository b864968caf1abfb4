package dev.deliverysdk.benchmarks;

import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.cache.DeliveryCache;
import dev.deliverysdk.content.ContentChange;
import dev.deliverysdk.query.Field;
import dev.deliverysdk.query.ItemsQuery;
import dev.deliverysdk.query.Query;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;

/** The cache's hit and invalidation, beside fetching with no cache. */
final class Caching {
  /** Hits are timed in batches, as one is too brief beside reading the clock. */
  private static final int BATCH = 100;

  private Caching() {}

  static void run() throws Exception {
    Table.header(
        "Entries", "Fetch of 20 items", "Hit", "Fetch over hit", "Hit, 2 threads", "Invalidation");
    byte[] listing = Loopback.response(200, Fiction.articles(20));
    try (Loopback server =
        new Loopback(
            (request, socket) ->
                socket
                    .getOutputStream()
                    .write(
                        request.contains("/items/")
                            ? Loopback.item(
                                request.substring(
                                    request.indexOf("/items/") + 7, request.indexOf(" HTTP")))
                            : listing))) {
      for (int entries : List.of(1000, 100_000)) {
        DeliveryCache cache =
            DeliveryCache.builder()
                .expireAfter(Duration.ofHours(1))
                .serveStaleFor(Duration.ZERO)
                .maxBytes(1L << 30)
                .build();
        try (DeliveryClient plain = server.client().build();
            DeliveryClient cached = server.client().cache(cache).build()) {
          IntStream.range(0, entries).forEach(n -> cached.fetch(Query.item("n" + n)));
          measure(entries, plain, cached, cache);
        }
      }
    }
  }

  private static void measure(
      int entries, DeliveryClient plain, DeliveryClient cached, DeliveryCache cache)
      throws Exception {
    Callable<?> hits =
        () -> {
          int items = 0;
          for (int i = 0; i < BATCH; i++) {
            items += cached.fetch(latest()).items().size();
          }
          return items;
        };
    List<Turns.Score> hit = Turns.take(1, List.of(() -> plain.fetch(latest()), hits));
    double twoThreads = Turns.take(2, List.of(hits)).get(0).nanos();
    Table.row(
        entries,
        Table.time(hit.get(0).nanos()),
        Table.time(hit.get(1).nanos() / BATCH),
        Math.round(BATCH / hit.get(1).ratio()),
        Table.time(twoThreads / BATCH),
        Table.time(invalidation(cached, cache)));
  }

  /** Each invalidation drops one entry, which is fetched again off the clock. */
  private static double invalidation(DeliveryClient cached, DeliveryCache cache) {
    double[] nanos = new double[20_000];
    for (int i = 0; i < nanos.length; i++) {
      ContentChange change = ContentChange.item("n" + i % 1000);
      long start = System.nanoTime();
      cache.invalidate(change);
      nanos[i] = (double) (System.nanoTime() - start);
      cached.fetch(Query.item(change.codename()));
    }
    return Turns.median(nanos);
  }

  private static ItemsQuery<Models.Article> latest() {
    return Query.items(Models.Article.class).orderBy(Field.dateTime("post_date").desc()).limit(20);
  }
}
