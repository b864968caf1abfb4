package dev.deliverysdk.benchmarks.site;

import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.DeliveryClientBuilder;
import dev.deliverysdk.content.Codename;
import dev.deliverysdk.query.Field;
import dev.deliverysdk.query.ItemsQuery;
import dev.deliverysdk.query.Query;
import dev.deliverysdk.testkit.LocalDeliveryApi;
import dev.deliverysdk.testkit.ReceivedRequest;
import dev.deliverysdk.testkit.TestItem;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A fictional magazine of 1,000 articles, on a local API with a CDN in front. */
final class Magazine implements AutoCloseable {
  static final int ARTICLES = 1000;
  static final int TOPICS = 10;

  /**
   * What visitors read: a home page, 10 topics and 40 articles. Articles are found by slug, so each
   * page is a listing that any published article may change.
   */
  static final List<ItemsQuery<Article>> PAGES =
      Stream.of(
              Stream.of(newest()),
              IntStream.range(0, TOPICS)
                  .mapToObj(n -> newest().where(Field.taxonomy("topics").containsAny(topic(n)))),
              IntStream.range(0, 40).mapToObj(n -> bySlug(n * 25)))
          .flatMap(pages -> pages)
          .toList();

  final LocalDeliveryApi api =
      LocalDeliveryApi.builder()
          .items(IntStream.range(0, ARTICLES).mapToObj(Magazine::article).toList())
          .cdn()
          .requestsKept(50_000)
          .start();

  /** An article. Editors raise its {@code edition} when they publish it again. */
  @Codename("article")
  public record Article(String title, int edition) {}

  static String codename(int number) {
    return "article_" + number;
  }

  static ItemsQuery<Article> page(int number) {
    return PAGES.get(number % PAGES.size());
  }

  DeliveryClientBuilder client() {
    return DeliveryClient.builder().baseUrl(api.baseUrl()).environmentId(api.environmentId());
  }

  /** Ends any fault, gives the API its real limits and some latency, and counts from here. */
  void startCounting() {
    api.clearRequests();
    api.faults().clear().realRateLimits().latency(Duration.ofMillis(20));
  }

  /** The most requests, those that the CDN answered included, in any stretch of this length. */
  int mostRequestsIn(Duration stretch) {
    List<Instant> times = api.requests().stream().map(ReceivedRequest::time).sorted().toList();
    int most = 0;
    for (int first = 0, last = 0; last < times.size(); last++) {
      while (!times.get(first).plus(stretch).isAfter(times.get(last))) {
        first++;
      }
      most = Math.max(most, last - first + 1);
    }
    return most;
  }

  @Override
  public void close() {
    api.close();
  }

  private static ItemsQuery<Article> newest() {
    return Query.items(Article.class).orderBy(Field.number("rank").desc()).limit(10);
  }

  private static ItemsQuery<Article> bySlug(int number) {
    return Query.items(Article.class).where(Field.urlSlug("url").eq("article-" + number)).limit(1);
  }

  private static String topic(int number) {
    return "topic_" + number % TOPICS;
  }

  private static TestItem article(int number) {
    return TestItem.of("article", codename(number))
        .text("title", "Fictional article " + number)
        .number("edition", 1)
        .number("rank", number)
        .urlSlug("url", "article-" + number)
        .taxonomy("topics", topic(number));
  }
}
