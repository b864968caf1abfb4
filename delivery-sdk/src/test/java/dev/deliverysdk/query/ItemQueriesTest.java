package dev.deliverysdk.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.entry;

import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.content.ContentItem;
import dev.deliverysdk.content.ItemSystem;
import dev.deliverysdk.content.RichText;
import dev.deliverysdk.support.Answer;
import dev.deliverysdk.support.Content;
import dev.deliverysdk.support.Note;
import dev.deliverysdk.support.Server;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.StringLength;
import net.jqwik.api.lifecycle.AfterProperty;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ItemQueriesTest {
  private static final Instant TIME = Instant.parse("2026-05-01T10:30:00Z");
  private static final Instant AND_A_HALF = TIME.plusMillis(500);

  private final Server server = new Server();
  private final DeliveryClient client = server.client();

  ItemQueriesTest() {
    server.answer(Answer.json("{\"item\":" + Content.note("a") + ",\"items\":[]}"));
  }

  @AfterEach
  @AfterProperty
  void stop() throws IOException {
    server.close();
  }

  static Stream<Map.Entry<Filter, String>> filters() {
    ScalarField<Number> price = Field.number("price");
    ScalarField<Instant> date = Field.dateTime("d");
    return Stream.of(
        entry(Field.text("title").eq("R&D + C# 100%, =?"), "elements.title[eq]=R&D + C# 100%, =?"),
        entry(Field.TYPE.neq("page"), "system.type[neq]=page"),
        entry(price.lt(1e10), "elements.price[lt]=10000000000"),
        entry(price.lte(0.1f), "elements.price[lte]=0.1"),
        entry(price.gt(-3), "elements.price[gt]=-3"),
        entry(
            price.gte(new BigDecimal("1234567890.0123456789")),
            "elements.price[gte]=1234567890.0123456789"),
        entry(price.range(5, 20.5), "elements.price[range]=5,20.5"),
        entry(Field.CODENAME.in("a", "b"), "system.codename[in]=a,b"),
        entry(Field.WORKFLOW_STEP.notIn("archived"), "system.workflow_step[nin]=archived"),
        entry(Field.taxonomy("t").contains("a"), "elements.t[contains]=a"),
        entry(Field.multipleChoice("t").containsAny("a", "b"), "elements.t[any]=a,b"),
        entry(Field.linkedItems("t").containsAll("a", "b"), "elements.t[all]=a,b"),
        entry(Field.custom("t").asList().contains("DE"), "elements.t[contains]=DE"),
        entry(Field.asset("t").isEmpty(), "elements.t[empty]"),
        entry(Field.urlSlug("t").isNotEmpty(), "elements.t[nempty]"),
        entry(Field.richText("t").isEmpty(), "elements.t[eq]=<p><br></p>"),
        entry(Field.richText("t").isNotEmpty(), "elements.t[neq]=<p><br></p>"),
        entry(date.gte(AND_A_HALF), "elements.d[gte]=2026-05-01T10:30:01Z"),
        entry(
            date.range(TIME, AND_A_HALF),
            "elements.d[range]=2026-05-01T10:30:00Z,2026-05-01T10:30:00Z"),
        entry(Field.LAST_MODIFIED.gte(TIME), "system.last_modified[gte]=2026-05-01T10:30:00"),
        entry(
            Field.LAST_MODIFIED.eq(AND_A_HALF), "system.last_modified[eq]=2026-05-01T10:30:00.5Z"));
  }

  @ParameterizedTest
  @MethodSource("filters")
  void sendsEveryOperator(Map.Entry<Filter, String> example) {
    assertThat(sent(Query.items().where(example.getKey()))).containsExactly(example.getValue());
  }

  @ParameterizedTest
  @ValueSource(strings = {"de-DE", "tr-TR", "ar-SA-u-nu-arab"})
  void theLocaleChangesNothing(String tag) {
    Locale before = Locale.getDefault();
    Locale.setDefault(Locale.forLanguageTag(tag));
    try {
      record InfoItem(String title) {}
      assertThat(
              sent(
                  Query.items(InfoItem.class)
                      .where(Field.number("n").eq(1234.5), Field.dateTime("d").eq(TIME))
                      .limit(1000)))
          .containsExactly(
              "system.type=info_item",
              "elements.n[eq]=1234.5",
              "elements.d[eq]=2026-05-01T10:30:00Z",
              "limit=1000");
    } finally {
      Locale.setDefault(before);
    }
  }

  @Property(seed = "1", tries = 200)
  void anyTextArrivesExactlyOrIsRefused(@ForAll @StringLength(max = 40) String text) {
    try {
      assertThat(sent(Query.items().where(Field.NAME.eq(text))))
          .containsExactly("system.name[eq]=" + text);
      assertThat(sent(Query.item(text))).isEmpty();
      assertThat(server.lastRequest().path()).endsWith("/items/" + text);
    } catch (IllegalArgumentException refused) {
      assertThat(text).matches("(?s)\\p{javaWhitespace}*|\\.\\.?|.*\\p{Cs}.*");
    }
  }

  /** Compares strings, as the API does, and checks the outcome against comparing instants. */
  @Test
  void dateBoundsSelectWhatInstantsWould() {
    List<Instant> times =
        IntStream.rangeClosed(-4, 4).mapToObj(i -> TIME.plusMillis(250L * i)).toList();
    Map<BiFunction<ScalarField<Instant>, Instant, Filter>, Predicate<Integer>> operators =
        Map.of(
            ScalarField::lt,
            c -> c < 0,
            ScalarField::lte,
            c -> c <= 0,
            ScalarField::gt,
            c -> c > 0,
            ScalarField::gte,
            c -> c >= 0,
            (field, bound) -> field.range(bound, bound),
            c -> c == 0);
    operators.forEach(
        (operator, expected) -> {
          for (Instant bound : times) {
            List<String> onElement =
                sent(Query.items().where(operator.apply(Field.dateTime("d"), bound)));
            List<String> onModified =
                sent(Query.items().where(operator.apply(Field.LAST_MODIFIED, bound)));
            for (Instant time : times) {
              boolean wanted = expected.test(time.compareTo(bound));
              String stored = time.toString().replaceFirst("(\\.\\d*[1-9])0+Z", "$1Z");
              if (!stored.contains(".")) {
                assertThat(passes(stored, onElement))
                    .as("%s %s", stored, onElement)
                    .isEqualTo(wanted);
              }
              if (wanted || time.getEpochSecond() != bound.getEpochSecond()) {
                assertThat(passes(stored, onModified))
                    .as("%s %s", stored, onModified)
                    .isEqualTo(wanted);
              }
            }
          }
        });
  }

  @Test
  void sendsEachOptionOnce() {
    assertThat(
            sent(
                Query.items(Note.class)
                    .language("en")
                    .language("pt-BR")
                    .excludeElements("x")
                    .elements("a", "b", "c")
                    .depth(0)
                    .orderBy(Field.NAME.asc())
                    .orderBy(Field.dateTime("d").desc())
                    .includeTotalCount()
                    .skip(20)
                    .limit(10)))
        .containsExactly(
            "system.type=note",
            "language=pt-BR",
            "elements=a,b,c",
            "depth=0",
            "order=elements.d[desc]",
            "includeTotalCount=true",
            "skip=20",
            "limit=10");
    assertThat(sent(Query.feed().languageWithoutFallbacks("es-419").excludeElements("a").limit(3)))
        .containsExactly("language=es-419", "system.language=es-419", "excludeElements=a");
    assertThat(sent(Query.items().languageWithoutFallbacks("es").language("de")))
        .containsExactly("language=de");
    assertThat(sent(Query.items().skip(5))).containsExactly("skip=5", "limit=2000");
    assertThat(sent(Query.items().first())).containsExactly("limit=1");
    assertThat(sent(Query.item("x?depth=9/b").depth(2))).containsExactly("depth=2");
  }

  record Person(String name, String title) {}

  record Card(String title, List<Person> author, List<Card> related) {}

  @Test
  void selectsTheElementsOfAModelAndItsLinkedModels() {
    record Bare(ItemSystem system) {}

    assertThat(sent(Query.items(Card.class).excludeElements("title").onlyModelElements()))
        .containsExactly("system.type=card", "elements=author,name,related,title");
    assertThat(sent(Query.items(Bare.class).onlyModelElements())).contains("elements=_");
  }

  @Test
  void selectsNothingAwayFromItemsOfUnknownTypes() {
    record Post(RichText body) {}
    record Shelf(List<Post> posts) {}
    record Mixed(List<ContentItem> things) {}

    for (Class<?> model :
        List.of(Post.class, Shelf.class, Mixed.class, ContentItem.class, Object.class)) {
      assertThat(sent(Query.items(model).elements("x").onlyModelElements()))
          .noneMatch(parameter -> parameter.startsWith("elements="));
    }
    assertThat(sent(Query.feed(Post.class).onlyModelElements()))
        .as("a feed has no linked items")
        .contains("elements=body");
  }

  @Test
  void aPageKnowsItsTotalAndItsNextQuery() {
    server.answer(
        Answer.json(
            Content.listing(List.of(Content.note("a"), Content.note("b")), true)
                .replace("\"count\"", "\"total_count\":57,\"count\""),
            "X-Stale-Content: 1",
            "X-Request-Charge: 2"));

    DeliveryResponse<Page<Note>> response =
        client.fetch(Query.items(Note.class).limit(2).withResponse());

    assertThat(response.value().totalCount()).hasValue(57);
    assertThat(response.value().next()).contains(Query.items(Note.class).limit(2).skip(2));
    assertThat(response.stale()).isTrue();
    assertThat(response.header("X-REQUEST-CHARGE")).contains("2");
    assertThat(client.fetch(Query.items(Note.class).first())).contains(new Note("a"));
  }

  @Test
  void queriesAreValues() {
    assertThat(Query.item("a", Note.class).depth(1).optional())
        .isEqualTo(Query.item("a", Note.class).depth(1).optional())
        .hasSameHashCodeAs(Query.item("a", Note.class).depth(1).optional())
        .isNotEqualTo(Query.item("a").depth(1).optional())
        .isNotEqualTo(Query.item("a", Note.class).depth(1).withResponse());
  }

  @Test
  void refusesWhatTheApiCannotExpressWithTheRemedy() {
    Map<String, Runnable> mistakes =
        Map.of(
            "one value at a time", () -> Field.NAME.in("a,b"),
            "Use isEmpty()", () -> Field.NAME.eq(""),
            "at least one value", () -> Field.taxonomy("t").containsAny(List.of()),
            "lower bound first", () -> Field.number("n").range(2, 1),
            "must be finite", () -> Field.number("n").eq(Double.NaN),
            "years 0 to 9999", () -> Field.dateTime("d").lt(Instant.MAX),
            "as in post_date", () -> Field.text("postDate"),
            "not a codename", () -> client.fetch(Query.item("..")),
            "half a surrogate pair", () -> Query.items().language("\ud83d"),
            "byCodenames", () -> client.fetch(Query.items().where(Field.NAME.eq("ž".repeat(400)))));

    mistakes.forEach(
        (remedy, mistake) ->
            assertThatIllegalArgumentException()
                .isThrownBy(mistake::run)
                .withMessageContaining(remedy));
    assertThat(server.requests()).isEmpty();
  }

  private List<String> sent(Query<?> query) {
    client.fetch(query);
    return server.lastRequest().parameters();
  }

  private static boolean passes(String stored, List<String> filters) {
    return filters.stream()
        .map(filter -> filter.split("\\[|]=|,", -1))
        .allMatch(
            parts -> {
              int order = stored.compareTo(parts[2]);
              return switch (parts[1]) {
                case "lt" -> order < 0;
                case "lte" -> order <= 0;
                case "gt" -> order > 0;
                case "gte" -> order >= 0;
                case "neq" -> order != 0;
                default -> order >= 0 && stored.compareTo(parts[3]) <= 0;
              };
            });
  }
}
