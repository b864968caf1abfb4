package dev.deliverysdk.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.deliverysdk.DeliveryApiException;
import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.DeliveryClientBuilder;
import dev.deliverysdk.DeliveryMappingException;
import dev.deliverysdk.cache.DeliveryCache;
import dev.deliverysdk.content.ContentChange;
import dev.deliverysdk.retry.DeliveryRetryPolicy;
import dev.deliverysdk.support.Logs;
import dev.deliverysdk.testkit.Fault;
import dev.deliverysdk.testkit.LocalDeliveryApi;
import dev.deliverysdk.testkit.TestItem;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What a listing's pages hold, with a cache, with items that don't fit, and in preview. */
class PagingTest {
  record Product(String title, int price, List<Product> related) {}

  private final LocalDeliveryApi api =
      LocalDeliveryApi.builder()
          .pageSize(3)
          .previewApiKey("a.b.c")
          .items(
              Stream.of("a", "b", "c", "d", "e").map(PagingTest::product).toArray(TestItem[]::new))
          .start();
  private final DeliveryClient client = builder().cache(DeliveryCache.builder().build()).build();
  private final ItemsQuery<Product> items = Query.items(Product.class);
  private final FeedQuery<Product> feed = Query.feed(Product.class);

  @AfterEach
  void stop() {
    client.close();
    api.close();
  }

  @Test
  void nextIsAsManyAgainUnlessTheQueryIsInPages() {
    assertThat(pages(items.limit(2))).containsExactly("ab", "cd", "e");
    assertThat(pages(feed.limit(2))).containsExactly("ab", "c", "de");
    assertThat(pages(feed.limit(3))).containsExactly("abc", "de");
    assertThat(pages(items.limit(4).pageSize(3).inPages())).containsExactly("abc", "d");
    assertThat(pages(feed.limit(4).inPages())).containsExactly("abc", "d");
  }

  @Test
  void aFeedIsCachedOnlyIfItAsks() {
    Query<Page<Product>> cached = feed.cacheFor(Duration.ofHours(1));
    client.fetch(feed);
    client.fetch(cached);
    api.unpublish("a");

    assertThat(titles(client.fetch(feed).items())).isEqualTo("bcd");
    assertThat(titles(client.fetch(cached).items())).isEqualTo("abc");
  }

  @Test
  void aStreamNeverFollowsACachedPageWithANewOne() {
    List<PagedQuery<Product>> queries =
        List.of(items.pageSize(2), feed.cacheFor(Duration.ofHours(1)));
    queries.forEach(query -> client.fetch(query.inPages()));
    client.fetch(items.skip(2).limit(2));
    api.unpublish("a");

    assertThat(queries)
        .allSatisfy(query -> assertThat(titles(client.stream(query).toList())).isEqualTo("bcde"));
  }

  @Test
  void aStreamOfOnePageComesFromTheCache() {
    for (int run = 0; run < 2; run++) {
      assertThat(client.stream(items)).hasSize(5);
      assertThat(client.stream(items.limit(2))).hasSize(2);
    }
    assertThat(api.requestCount()).isEqualTo(2);
  }

  @Test
  void anOutdatedCopyStandsInOnlyForAStreamOfOnePage() {
    DeliveryCache cache = DeliveryCache.builder().build();
    try (DeliveryClient site =
        builder().cache(cache).retryPolicy(DeliveryRetryPolicy.none()).build()) {
      assertThat(site.stream(items)).hasSize(5);
      assertThat(site.stream(items.pageSize(2))).hasSize(5);
      cache.invalidate(ContentChange.item("a"));
      api.faults().next(100, Fault.status(503));

      assertThat(site.stream(items)).hasSize(5);
      assertThatExceptionOfType(DeliveryApiException.class)
          .isThrownBy(() -> site.stream(items.pageSize(2)).forEach(product -> {}));
    }
  }

  @Test
  void unfitItemsAreLeftOutAndKeepTheirPositions() {
    api.publish(unfit("a"));
    api.publish(unfit("b"));
    api.publish(unfit("d"));

    assertThat(pages(items.skipUnfitItems().limit(2))).containsExactly("", "c", "e");
    assertThat(pages(feed.skipUnfitItems().limit(2))).containsExactly("", "c", "e");
    assertThat(client.fetch(feed.skipUnfitItems().limit(1)).skipped())
        .extracting(skipped -> skipped.system().codename())
        .containsExactly("a");
    for (PagedQuery<Product> query :
        List.of(items.skipUnfitItems().pageSize(2), feed.skipUnfitItems())) {
      assertThat(client.fetch(query.first()).map(Product::title)).contains("c");
      try (Logs logs = new Logs("dev.deliverysdk")) {
        assertThat(titles(client.stream(query).toList())).isEqualTo("ce");
        assertThat(logs.lines()).anyMatch(line -> line.contains("\"d\"") && line.contains("price"));
      }
    }
    assertThatExceptionOfType(DeliveryMappingException.class)
        .as("the same request without the option has its own cache entry")
        .isThrownBy(() -> client.fetch(items.limit(2)));
  }

  @Test
  void everyShapeOfResultReportsWhatWasLeftOut() {
    api.publish(product("a").linkedItems("related", "b", "c"));
    api.publish(unfit("b"));
    ItemQuery<Product> item = Query.item("a", Product.class).skipUnfitItems();

    assertThat(titles(client.fetch(item).related())).isEqualTo("c");
    assertThat(titles(client.fetch(items.skipUnfitItems().byCodenames(List.of("c", "b", "a")))))
        .isEqualTo("ca");
    for (Query<?> query :
        List.of(
            item,
            item.optional(),
            items.skipUnfitItems(),
            items.skipUnfitItems().first(),
            items.skipUnfitItems().byCodenames(List.of("b", "c")))) {
      assertThat(client.fetch(query.withResponse()).skipped())
          .singleElement()
          .satisfies(
              skipped -> {
                assertThat(skipped.system().codename()).isEqualTo("b");
                assertThat(skipped.reason()).contains("price");
              });
    }
    assertThatExceptionOfType(DeliveryMappingException.class)
        .isThrownBy(() -> client.fetch(Query.item("b", Product.class).skipUnfitItems()))
        .withMessageContaining("price");
  }

  @Test
  void previewLeavesArchivedItemsOutUnlessAsked() {
    api.unpublish("a");
    try (DeliveryClient preview = builder().previewApiKey("a.b.c").build()) {
      assertThat(titles(preview.stream(items).toList())).isEqualTo("bcde");
      assertThat(titles(preview.stream(feed).toList())).isEqualTo("bcde");
      assertThat(titles(preview.stream(items.includeArchived()).toList())).isEqualTo("abcde");
      assertThat(titles(preview.stream(feed.includeArchived()).toList())).isEqualTo("abcde");
      assertThat(titles(preview.stream(items.where(Field.WORKFLOW_STEP.eq("archived"))).toList()))
          .isEqualTo("a");
      assertThat(preview.fetch(Query.item("a").optional())).isPresent();
    }
  }

  private DeliveryClientBuilder builder() {
    return DeliveryClient.builder().baseUrl(api.baseUrl()).environmentId(api.environmentId());
  }

  private List<String> pages(PagedQuery<Product> query) {
    List<String> pages = new ArrayList<>();
    for (Optional<PagedQuery<Product>> next = Optional.of(query); next.isPresent(); ) {
      Page<Product> page = client.fetch(next.get());
      pages.add(titles(page.items()));
      next = page.next();
    }
    return pages;
  }

  private static String titles(List<Product> products) {
    return String.join("", products.stream().map(Product::title).toList());
  }

  private static TestItem product(String codename) {
    return TestItem.of("product", codename)
        .text("title", codename)
        .number("price", 1)
        .linkedItems("related");
  }

  private static TestItem unfit(String codename) {
    return product(codename).number("price", null);
  }
}
