package dev.deliverysdk.benchmarks;

import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.benchmarks.Models.Article;
import dev.deliverysdk.content.Codename;
import dev.deliverysdk.content.ItemSystem;
import dev.deliverysdk.query.Query;
import java.net.URI;
import java.util.List;

/** What a response's tags add to a fetch from nginx, with no distance and with a round trip. */
final class Tagging {
  private Tagging() {}

  /** It skips nearly everything, which the tags must still read. */
  @Codename("article")
  record Headline(ItemSystem system, String title) {}

  static void run() throws Exception {
    Table.header("Items", "Round trip", "Fetch", "With tags", "Fetch of titles only", "With tags");
    try (Nginx nginx = Nginx.servingFiles();
        Relay relay = new Relay(nginx.port, Wire.ROUND_TRIP)) {
      var unusedWarmUp = measure(nginx, nginx.port, 20);
      for (int port : List.of(nginx.port, relay.port())) {
        for (int items : List.of(20, 1880)) {
          Table.row(measure(nginx, port, items));
        }
      }
    }
  }

  private static Object[] measure(Nginx nginx, int port, int items) throws Exception {
    URI url = Nginx.url(port, nginx.publish("articles-" + items, Fiction.articles(items)));
    try (DeliveryClient client = nginx.client(url).build()) {
      List<Turns.Score> whole = compare(client, Query.items(Article.class));
      List<Turns.Score> titles = compare(client, Query.items(Headline.class));
      return new Object[] {
        items,
        port == nginx.port ? "none" : Wire.ROUND_TRIP.toMillis() + " ms",
        Table.time(whole.get(0).nanos()),
        whole.get(1).ratio(),
        Table.time(titles.get(0).nanos()),
        titles.get(1).ratio()
      };
    }
  }

  private static List<Turns.Score> compare(DeliveryClient client, Query<?> query) throws Exception {
    return Turns.take(
        1, List.of(() -> client.fetch(query), () -> client.fetch(query.withResponse()).tags()));
  }
}
