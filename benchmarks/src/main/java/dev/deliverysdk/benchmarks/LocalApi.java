package dev.deliverysdk.benchmarks;

import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.query.Field;
import dev.deliverysdk.query.Query;
import dev.deliverysdk.testkit.LocalDeliveryApi;
import java.util.List;

/** How long the local Delivery API takes to answer over a large environment. */
final class LocalApi {
  private LocalApi() {}

  static void run() throws Exception {
    Table.header("Items", "A filtered, sorted page of 20");
    for (int count : List.of(1000, 10_000)) {
      try (LocalDeliveryApi api = LocalDeliveryApi.builder().json(Fiction.articles(count)).start();
          DeliveryClient client =
              DeliveryClient.builder()
                  .baseUrl(api.baseUrl())
                  .environmentId(api.environmentId())
                  .build()) {
        Query<?> page =
            Query.items(Models.Article.class)
                .where(Field.number("rating").gte(2))
                .orderBy(Field.dateTime("post_date").desc())
                .skip(40)
                .limit(20);
        Table.row(
            count, Table.time(Turns.take(1, List.of(() -> client.fetch(page))).get(0).nanos()));
      }
    }
  }
}
