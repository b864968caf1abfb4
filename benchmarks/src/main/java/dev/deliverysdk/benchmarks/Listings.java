package dev.deliverysdk.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.benchmarks.Models.Article;
import dev.deliverysdk.cache.DeliveryCache;
import dev.deliverysdk.content.ContentChange;
import dev.deliverysdk.query.Page;
import dev.deliverysdk.query.Query;
import dev.deliverysdk.rx.RxDeliveryClient;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Function;

/** A typed listing from nginx through each of the SDK's views, beside hand-written code. */
final class Listings {
  private Listings() {}

  /** With no distance, so that the times are those of the clients' own work. */
  static void run() throws Exception {
    try (Nginx nginx = Nginx.servingFiles()) {
      warmUp(nginx);
      compare(nginx, nginx.port, 13);
    }
  }

  /** Compiles both sides' code, which a large or distant listing runs too seldom for that. */
  static void warmUp(Nginx nginx) throws Exception {
    measure(nginx, nginx.port, 1, 4, 60);
    measure(nginx, nginx.port, 20, 1, 14);
  }

  static void compare(Nginx nginx, int port, int rounds) throws Exception {
    Table.header("Items", "JSON", "Hand-written", "Blocking", "Future", "Rx", "Miss over fetch");
    for (int items : List.of(1, 20, 200, 1880)) {
      List<Turns.Score> scores = measure(nginx, port, items, 1, rounds);
      Table.row(
          items,
          Fiction.articles(items).getBytes(UTF_8).length / 1000 + " kB",
          Table.time(scores.get(0).nanos()),
          scores.get(1).ratio(),
          scores.get(2).ratio(),
          scores.get(3).ratio(),
          scores.get(4).ratio() / scores.get(1).ratio());
    }
  }

  private static List<Turns.Score> measure(
      Nginx nginx, int port, int items, int callers, int rounds) throws Exception {
    URI url = Nginx.url(port, nginx.publish("articles-" + items, Fiction.articles(items)));
    // With nothing to stand in, every call after an invalidation is a real miss.
    DeliveryCache cache = DeliveryCache.builder().serveStaleFor(Duration.ZERO).build();
    try (DeliveryClient client = nginx.client(url).build();
        DeliveryClient cached = nginx.client(url).cache(cache).build()) {
      HandWritten handWritten = new HandWritten(url, nginx.trust);
      RxDeliveryClient rx = RxDeliveryClient.from(client);
      Function<Page<Article>, Long> sum = page -> Models.sum(page.items());
      List<Callable<?>> sides =
          List.of(
              () -> Models.sum(handWritten.articles()),
              () -> sum.apply(client.fetch(Query.items(Article.class))),
              () -> client.fetchAsync(Query.items(Article.class)).thenApply(sum).join(),
              () -> rx.single(Query.items(Article.class)).map(sum::apply).blockingGet(),
              () -> {
                cache.invalidate(ContentChange.item("article_0"));
                return sum.apply(cached.fetch(Query.items(Article.class)));
              });
      Object expected = sides.get(0).call();
      for (Callable<?> side : sides) {
        if (!side.call().equals(expected)) {
          throw new IllegalStateException("The sides read different values");
        }
      }
      List<Turns.Score> scores = Turns.take(callers, sides, 1, rounds);
      if (cache.stats().hits() + cache.stats().staleHits() > 0) {
        throw new IllegalStateException("Not every call missed: " + cache.stats());
      }
      return scores;
    }
  }
}
