package dev.deliverysdk.benchmarks;

import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.content.Asset;
import dev.deliverysdk.content.Codename;
import dev.deliverysdk.query.ItemsQuery;
import dev.deliverysdk.query.Query;
import dev.deliverysdk.testkit.LocalDeliveryApi;
import java.time.Instant;
import java.util.List;

/**
 * What {@code onlyModelElements} saves on a listing of cards, with the local API doing the
 * projecting.
 */
final class Projections {
  private Projections() {}

  @Codename("article")
  record Card(
      String title,
      String urlPattern,
      Instant postDate,
      List<Asset> teaserImage,
      List<Byline> author) {}

  @Codename("author")
  record Byline(String name) {}

  static void run() throws Exception {
    Table.header(
        "Cards",
        "Bytes",
        "With onlyModelElements",
        "Zipped",
        "With onlyModelElements",
        "Time on loopback");
    for (int count : List.of(20, 200)) {
      try (LocalDeliveryApi api = LocalDeliveryApi.builder().json(Fiction.articles(200)).start();
          DeliveryClient client =
              DeliveryClient.builder()
                  .baseUrl(api.baseUrl())
                  .environmentId(api.environmentId())
                  .build()) {
        ItemsQuery<Card> whole = Query.items(Card.class).limit(count);
        ItemsQuery<Card> selected = whole.onlyModelElements();
        if (!client.fetch(whole).items().equals(client.fetch(selected).items())) {
          throw new IllegalStateException("Selecting elements changed the cards");
        }
        String before = client.fetch(whole.rawJson());
        String after = client.fetch(selected.rawJson());
        Table.row(
            count,
            before.length(),
            after.length(),
            Fiction.zip(before).length,
            Fiction.zip(after).length,
            timeRatio(before, after));
      }
    }
  }

  private static double timeRatio(String before, String after) throws Exception {
    try (Loopback large = Loopback.serving(before);
        Loopback small = Loopback.serving(after);
        DeliveryClient ofLarge = large.client().build();
        DeliveryClient ofSmall = small.client().build()) {
      return Turns.take(
              1,
              List.of(
                  () -> ofLarge.fetch(Query.items(Card.class)),
                  () -> ofSmall.fetch(Query.items(Card.class))))
          .get(1)
          .ratio();
    }
  }
}
