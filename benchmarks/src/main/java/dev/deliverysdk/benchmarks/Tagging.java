package dev.deliverysdk.benchmarks;

import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.benchmarks.Models.Article;
import dev.deliverysdk.content.Codename;
import dev.deliverysdk.content.ItemSystem;
import dev.deliverysdk.query.Query;
import java.util.List;

/** What a response's tags add to a zipped fetch on loopback, where no network time hides them. */
final class Tagging {
  private Tagging() {}

  /** It skips nearly everything, which the tags must still read. */
  @Codename("article")
  record Headline(ItemSystem system, String title) {}

  static void run() throws Exception {
    Table.header("Items", "Fetch", "With tags", "Fetch of titles only", "With tags");
    var unusedWarmUp = measure(20);
    for (int items : List.of(1, 20, 1880)) {
      Table.row(measure(items));
    }
  }

  private static Object[] measure(int items) throws Exception {
    byte[] body = Fiction.zip(Fiction.articles(items));
    try (Loopback server =
            Loopback.serving(Loopback.response(200, body, "Content-Encoding: gzip"));
        DeliveryClient client = server.client().build()) {
      List<Turns.Score> whole = compare(client, Query.items(Article.class));
      List<Turns.Score> titles = compare(client, Query.items(Headline.class));
      return new Object[] {
        items,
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
