package dev.deliverysdk.oracle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.cache.DeliveryCache;
import dev.deliverysdk.content.Codename;
import dev.deliverysdk.content.ContentItem;
import dev.deliverysdk.content.ItemSystem;
import dev.deliverysdk.content.LinkedItems;
import dev.deliverysdk.content.Term;
import dev.deliverysdk.query.ItemsQuery;
import dev.deliverysdk.query.Page;
import dev.deliverysdk.query.Query;
import dev.deliverysdk.testkit.LocalDeliveryApi;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;

/**
 * Runs random queries over random content, through the client and the local API, and compares each
 * result with the one that {@link Question} works out. The three share no code.
 */
class RandomQueriesTest {
  @Codename("post")
  record Post(
      ItemSystem system,
      String title,
      Optional<BigDecimal> price,
      Optional<Instant> date,
      List<Term> topics,
      LinkedItems<ContentItem> related) {}

  @Provide
  Arbitrary<List<Variant>> sites() {
    return Variant.sites();
  }

  @Provide
  Arbitrary<List<Question>> questions() {
    return Question.any().list().ofSize(25);
  }

  @Property(
      seed = "20260501",
      tries = 6,
      edgeCases = EdgeCasesMode.NONE,
      shrinking = ShrinkingMode.OFF)
  void everyQueryGivesWhatItMeans(
      @ForAll("sites") List<Variant> site, @ForAll("questions") List<Question> questions) {
    // With a cache, a query that was mistaken for an earlier one gives a wrong answer too.
    try (LocalDeliveryApi api = serve(site);
        DeliveryClient client =
            DeliveryClient.builder()
                .baseUrl(api.baseUrl())
                .environmentId(api.environmentId())
                .cache(DeliveryCache.builder().build())
                .build()) {
      for (Question question : questions) {
        checkListings(client, site, question);
        checkLookups(client, site, question);
      }
    }
  }

  private static void checkListings(DeliveryClient client, List<Variant> site, Question question) {
    List<Variant> matches = question.matches(site);
    List<Variant> window = matches.stream().skip(question.skip()).limit(question.limit()).toList();
    ItemsQuery<ContentItem> items =
        question
            .narrow(Query.items())
            .orderBy(question.sorting().order())
            .skip(question.skip())
            .limit(question.limit())
            .depth(question.depth());

    Page<ContentItem> page = client.fetch(items.includeTotalCount());
    assertSame(question, page.items().stream(), window);
    assertThat(page.totalCount()).as("%s", question).hasValue(matches.size());
    assertThat(page.next().isPresent())
        .as("%s", question)
        .isEqualTo(matches.size() > question.skip() + question.limit());
    page.items().forEach(item -> assertLinks(site, question, item, question.depth()));

    assertSame(question, client.stream(items.pageSize(4)), window);
    assertSame(
        question,
        client.stream(question.narrow(Query.feed()).orderBy(question.sorting().order())),
        matches);
    assertThat(
            client.stream(
                    question.narrow(Query.items(Post.class)).orderBy(question.sorting().order()))
                .map(RandomQueriesTest::seen))
        .as("%s", question)
        .containsExactlyElementsOf(
            matches.stream().filter(variant -> variant.type().equals("post")).toList());
  }

  private static void checkLookups(DeliveryClient client, List<Variant> site, Question question) {
    List<Variant> matches = question.matches(site);
    assertSame(
        question,
        client.fetch(question.narrow(Query.items()).byCodenames(question.codenames())).stream(),
        question.codenames().stream()
            .flatMap(codename -> question.find(matches, codename).stream())
            .toList());

    String codename = question.codenames().get(0);
    Optional<ContentItem> item =
        client.fetch(
            Query.item(codename).language(question.language()).depth(question.depth()).optional());
    assertSame(question, item.stream(), question.find(site, codename).stream().toList());
    item.ifPresent(found -> assertLinks(site, question, found, question.depth()));
  }

  private static void assertLinks(
      List<Variant> site, Question question, ContentItem item, int depth) {
    LinkedItems<ContentItem> links = item.linkedItems("related");
    if (question.depth() == 0) {
      assertThat(links.missing()).as("%s", question).isEqualTo(links.codenames());
    } else if (depth > 0) {
      assertSame(
          question,
          links.stream(),
          links.codenames().stream()
              .flatMap(codename -> question.find(site, codename).stream())
              .toList());
      links.forEach(link -> assertLinks(site, question, link, depth - 1));
    }
  }

  private static void assertSame(
      Question question, Stream<ContentItem> actual, List<Variant> expected) {
    assertThat(actual.map(RandomQueriesTest::seen))
        .as("%s", question)
        .containsExactlyElementsOf(expected);
  }

  private static Variant seen(ContentItem item) {
    return seen(
        new Post(
            item.system(),
            item.text("title"),
            item.number("price"),
            item.dateTime("date"),
            item.terms("topics"),
            item.linkedItems("related")));
  }

  private static Variant seen(Post post) {
    return new Variant(
        post.system().codename(),
        post.system().language(),
        post.title(),
        post.price(),
        post.date(),
        post.topics().stream().map(Term::codename).toList(),
        post.related().codenames());
  }

  private static LocalDeliveryApi serve(List<Variant> site) {
    return LocalDeliveryApi.builder()
        .defaultLanguage("en")
        .language("de", "en")
        .language("de-AT", "de")
        .linkedItemsFallBack()
        .pageSize(5)
        .items(site.stream().map(Variant::toTestItem).toList())
        .start();
  }
}
