package dev.deliverysdk.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.cache.DeliveryCache;
import dev.deliverysdk.content.ContentChange;
import dev.deliverysdk.content.ContentItem;
import dev.deliverysdk.support.Answer;
import dev.deliverysdk.support.Content;
import dev.deliverysdk.support.Logs;
import dev.deliverysdk.support.Note;
import dev.deliverysdk.support.Server;
import dev.deliverysdk.support.Site;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Queries and their results as ordinary values: compared, printed, varied and stored. */
class QueryValuesTest {
  private static final Filter CHEAP = Field.number("price").lt(5);
  private static final Filter DEAR = Field.number("price").gt(1);

  private final Server server = new Server();
  private final DeliveryClient client =
      server.client(builder -> builder.cache(DeliveryCache.builder().build()));

  QueryValuesTest() {
    String note = Content.note("a");
    server.answer(Answer.json("{\"item\":" + note + ",\"items\":[" + note + "]}"));
  }

  @AfterEach
  void stop() throws IOException {
    server.close();
  }

  @Test
  void theOrderOfOptionsShowsOnlyInTheUrl() {
    ItemsQuery<ContentItem> one =
        Query.items().language("en").depth(2).where(CHEAP, DEAR).header("a", "1").header("b", "2");
    ItemsQuery<ContentItem> other =
        Query.items().header("b", "2").header("a", "1").where(DEAR, CHEAP).depth(2).language("en");

    assertThat(one).isEqualTo(other).hasSameHashCodeAs(other);
    client.fetch(other);
    client.fetch(one);
    assertThat(server.requests()).hasSize(1);
    assertThat(server.lastRequest().parameters())
        .containsExactly("elements.price[gt]=1", "elements.price[lt]=5", "depth=2", "language=en");
  }

  @Test
  void queriesThatDifferPrintDifferently() {
    ItemsQuery<ContentItem> items = Query.items();
    List<Query<?>> queries =
        List.of(
            items,
            items.where(Field.NAME.eq("a")),
            items.where(Field.NAME.eq("b")),
            items.where(CHEAP, CHEAP, DEAR),
            items.where(CHEAP, DEAR, DEAR),
            items.header("x-tenant", "first-secret"),
            items.header("x-tenant", "second-secret"),
            items.skipCache(),
            items.cacheFor(Duration.ofMinutes(1)),
            items.skipUnfitItems(),
            items.includeArchived(),
            items.pageSize(7),
            items.limit(1),
            items.inPages(),
            items.first(),
            items.rawJson(),
            items.withResponse(),
            items.byCodenames(List.of("a")),
            items.byCodenames(List.of("b")),
            Query.items(Object.class),
            Query.feed(),
            Query.feed().limit(2),
            Query.item("a"),
            Query.item("a").optional());

    assertThat(queries).doesNotHaveDuplicates();
    assertThat(queries.stream().map(Query::toString))
        .doesNotHaveDuplicates()
        .noneMatch(text -> text.contains("secret"));
  }

  @Test
  void aQueryDescribesItselfButTheLogHasNoFilterValue() {
    Query<Optional<Note>> query =
        Query.items(Note.class).where(Field.NAME.eq("R&D\nvisitor")).first();

    assertThat(query.path()).isEqualTo("/items");
    assertThat(query.parameters())
        .isEqualTo(
            Map.of(
                "system.type", List.of("note"),
                "system.name[eq]", List.of("R&D\nvisitor"),
                "limit", List.of("1")));
    assertThat(query.toString())
        .startsWith("GET /items?system.type=note&system.name[eq]=R%26D%0Avisitor&limit=1 as ");

    server.answer(Answer.status(503, ""), Answer.json(Content.listing(List.of(), false)));
    try (Logs logs = new Logs("dev.deliverysdk")) {
      client.fetch(query);
      assertThat(logs.lines()).isNotEmpty().noneMatch(line -> line.contains("visitor"));
    }
  }

  @Test
  void requestOptionsApplyAfterAnyVariation() {
    ItemQuery<Note> item = Query.item("a", Note.class);
    ItemsQuery<Note> items = Query.items(Note.class);
    assertThat(item.optional().skipCache()).isEqualTo(item.skipCache().optional());
    assertThat(items.first().waitForNewContent()).isEqualTo(items.waitForNewContent().first());

    for (Query<?> query :
        List.of(
            item.optional(), item.withResponse(), items.first(), items.byCodenames(List.of("a")))) {
      Query<?> varied = query.skipCache().header("X-Tenant", "t").parameter("new", "1");
      int before = server.requests().size();
      client.fetch(varied);
      client.fetch(varied);

      assertThat(server.requests()).hasSize(before + 2);
      assertThat(server.lastRequest().headers()).containsEntry("x-tenant", "t");
      assertThat(server.lastRequest().parameters()).contains("new=1");
    }
  }

  @Test
  void anOptionThatTheEndpointLacksIsRefused() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Query.taxonomy("topics").elements("a"))
        .withMessageContaining("has no elements");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Query.types().where(Field.NAME.eq("a")))
        .withMessageContaining("cannot be filtered");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", " ", ".", "..", "\ud83d", "long", "ž"})
  void textThatCannotBeACodenameIsMissingWithNoRequest(String text) {
    String codename = text.matches("long|ž") ? text.repeat(750) : text;

    assertThat(client.fetch(Query.item(codename).depth(2).optional())).isEmpty();
    assertThat(client.fetch(Query.type(codename).optional().withResponse()).value()).isEmpty();
    assertThatIllegalArgumentException().isThrownBy(() -> client.fetch(Query.item(codename)));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> client.fetch(Query.item(codename).rawJson()));
    assertThat(server.requests()).isEmpty();
  }

  @Test
  void aLookupFitsTheRealHostBehindAShorterOne() {
    List<String> codenames = IntStream.range(0, 1000).mapToObj(n -> "item_" + n).toList();

    client.fetch(Query.items().byCodenames(codenames));
    server
        .client(builder -> builder.previewApiKey("a.b.c").language("en-US"))
        .fetch(Query.items().byCodenames(codenames));

    assertThat(server.requests())
        .allSatisfy(
            request -> {
              boolean preview = request.headers().containsKey("authorization");
              String host = "https://" + (preview ? "preview-" : "") + "deliver.kontent.ai";
              assertThat(host + request.target()).hasSizeLessThanOrEqualTo(2000);
            });
  }

  @Test
  void resultsSurviveSerializationAndAPageCanStillGoOn() throws Exception {
    server.answer(Answer.json(Content.listing(List.of(Content.note("a")), true)));
    Page<ContentItem> page = client.fetch(Query.items().where(CHEAP).skipUnfitItems().limit(1));
    ContentChange item = Site.published("note", "a");

    for (Object value :
        List.of(
            page,
            client.fetch(Query.items().withResponse()),
            client.fetch(Query.items().first().withResponse()),
            client.fetch(Query.item("").optional().withResponse()),
            new SyncPage(
                List.of(
                    item,
                    ContentChange.type("a"),
                    ContentChange.taxonomy("a"),
                    ContentChange.language("a"),
                    ContentChange.asset("a"),
                    new ContentChange.Unknown(item.event(), "new", "", "", "")),
                "token"))) {
      assertThat(copyOf(value)).isEqualTo(value);
    }
    client.fetch(((Page<?>) copyOf(page)).next().orElseThrow());
    assertThat(server.lastRequest().parameters())
        .containsExactly("elements.price[lt]=5", "skip=1", "limit=1");
  }

  private static Object copyOf(Object value) throws IOException, ClassNotFoundException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(value);
    }
    return new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
  }
}
