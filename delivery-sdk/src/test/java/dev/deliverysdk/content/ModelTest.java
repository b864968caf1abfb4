package dev.deliverysdk.content;

import static dev.deliverysdk.support.Content.element;
import static dev.deliverysdk.support.Content.item;
import static dev.deliverysdk.support.Content.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.DeliveryMappingException;
import dev.deliverysdk.query.Query;
import dev.deliverysdk.support.Answer;
import dev.deliverysdk.support.Content;
import dev.deliverysdk.support.Logs;
import dev.deliverysdk.support.Server;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ModelTest {
  private static final String EVERYTHING =
      item(
          "thing",
          "all",
          text("title", "Žluť 😀"),
          element("slug", "url_slug", "\"a-slug\""),
          element("colour", "custom", "\"#fff\""),
          element("price", "number", "1234567890.0123456789"),
          element("count", "number", "7.0"),
          element(
              "post_date",
              "date_time",
              "\"2026-04-30T22:00:00Z\",\"display_timezone\":\"Europe/Prague\""),
          element(
              "tone",
              "multiple_choice",
              "[{\"name\":\"Very formal\",\"codename\":\"very_formal\"},{\"name\":\"2nd\",\"codename\":\"n2nd\"}]"),
          element(
              "topics",
              "taxonomy",
              "[{\"name\":\"Physics\",\"codename\":\"physics\"}],\"taxonomy_group\":\"topics\""),
          element(
              "photo",
              "asset",
              """
          [{"name":"pier.jpg","description":null,"type":"image/jpeg","size":3000000000,"url":"https://assets.invalid/pier.jpg","width":12,"height":null,
          "renditions":{"default":{"rendition_id":"r","preset_id":"p","width":3,"height":4,"query":"w=3"}}}]"""),
          Content.richText("body_copy", "<p>Hi</p>"),
          element("ghost", "hologram", "{\"beams\":[1.10,null]}"));

  @AutoClose private final Server server = new Server();
  @AutoClose private final Logs logs = new Logs("dev.deliverysdk.mapping");

  enum Tone {
    VERY_FORMAL,
    @Codename("n2nd")
    SECOND
  }

  record Thing(
      ItemSystem system,
      String title,
      Optional<String> slug,
      String colour,
      BigDecimal price,
      int count,
      Instant postDate,
      @Codename("post_date") LocalDate day,
      @Codename("post_date") OffsetDateTime time,
      List<Tone> tone,
      @Codename("tone") Tone mainTone,
      @Codename("tone") List<Option> options,
      List<Term> topics,
      @Codename("topics") Set<String> topicCodenames,
      Asset photo,
      @Codename("body_copy") RichText body,
      Element ghost) {}

  @Test
  void mapsEveryKindOfElement() {
    Instant posted = Instant.parse("2026-04-30T22:00:00Z");

    assertThat(fetch(EVERYTHING, Thing.class))
        .isEqualTo(
            new Thing(
                new ItemSystem(
                    "5b0c7e1a-93d2-4f60-8a11-2c7d9e40b6f3",
                    "Name of all",
                    "all",
                    "en",
                    "thing",
                    "default",
                    Instant.parse("2026-03-02T08:00:55.120441Z"),
                    Optional.of("default"),
                    Optional.of("published")),
                "Žluť 😀",
                Optional.of("a-slug"),
                "#fff",
                new BigDecimal("1234567890.0123456789"),
                7,
                posted,
                LocalDate.of(2026, 5, 1),
                posted.atOffset(ZoneOffset.ofHours(2)),
                List.of(Tone.VERY_FORMAL, Tone.SECOND),
                Tone.VERY_FORMAL,
                List.of(new Option("Very formal", "very_formal"), new Option("2nd", "n2nd")),
                List.of(new Term("Physics", "physics")),
                Set.of("physics"),
                new Asset(
                    "pier.jpg",
                    "",
                    "image/jpeg",
                    3_000_000_000L,
                    "https://assets.invalid/pier.jpg",
                    OptionalInt.of(12),
                    OptionalInt.empty(),
                    Map.of("default", new Asset.Rendition("r", "p", 3, 4, "w=3"))),
                RichText.of("<p>Hi</p>"),
                new Element.UnknownElement(
                    "Name of ghost",
                    "hologram",
                    "{\"type\":\"hologram\",\"name\":\"Name of ghost\",\"value\":{\"beams\":[1.10,null]}}")));
    assertThat(logs.lines())
        .singleElement()
        .asString()
        .startsWith("Thing.mainTone: ")
        .contains("several values");
  }

  @Test
  void anUntypedItemHasTheSameValues() {
    ContentItem item = fetch(EVERYTHING, ContentItem.class);
    Thing thing = fetch(EVERYTHING, Thing.class);

    assertThat(item.as(Thing.class)).isEqualTo(thing);
    assertThat(
            List.of(
                item.text("slug"),
                item.number("price"),
                item.dateTime("post_date"),
                item.options("tone"),
                item.terms("topics"),
                item.assets("photo"),
                item.richText("body_copy")))
        .containsExactly(
            "a-slug",
            Optional.of(thing.price()),
            Optional.of(thing.postDate()),
            thing.options(),
            thing.topics(),
            List.of(thing.photo()),
            thing.body());
    assertThat(item.text("absent")).isEmpty();
    assertThatThrownBy(() -> item.number("title"))
        .isInstanceOf(DeliveryMappingException.class)
        .hasMessageContaining("\"title\" of item \"all\" is text");
  }

  @Test
  void keysMayComeInAnyOrderAmongUnknownOnes() throws IOException {
    ObjectMapper mapper =
        new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);
    Thing expected = fetch(EVERYTHING, Thing.class);
    DeliveryClient client = server.client();

    for (int seed = 0; seed < 30; seed++) {
      server.answer(
          Answer.json(shuffled("", mapper.readTree(Content.single(EVERYTHING)), new Random(seed))));
      for (Thing thing :
          List.of(
              client.fetch(Query.item("all", Thing.class)),
              client.fetch(Query.item("all")).as(Thing.class))) {
        assertThat(thing)
            .usingRecursiveComparison()
            .ignoringFields("ghost.json")
            .isEqualTo(expected);
      }
    }
  }

  @Test
  void emptyElementsGiveEmptyValues() {
    record Blank(
        String title,
        Optional<String> slug,
        Double price,
        Optional<Instant> date,
        Asset photo,
        List<Term> topics,
        RichText body) {}
    String blank =
        item(
            "blank",
            "b",
            element("title", "text", "null"),
            element("slug", "url_slug", "\"\""),
            element("price", "number", "null"),
            element("date", "date_time", "null,\"display_timezone\":null"),
            element("photo", "asset", "[]"),
            element("topics", "taxonomy", "[]"),
            Content.richText("body", "<p><br></p>"));

    assertThat(fetch(blank, Blank.class))
        .isEqualTo(
            new Blank(
                "",
                Optional.empty(),
                null,
                Optional.empty(),
                null,
                List.of(),
                RichText.of("<p><br></p>")));
  }

  @Test
  void aMisfitNamesRecordComponentItemAndRemedy() {
    record Product(int price) {}

    assertThatThrownBy(() -> fetch(item("product", "cup", text("price", "7")), Product.class))
        .isInstanceOf(DeliveryMappingException.class)
        .hasMessageStartingWith(
            "Cannot map Product.price: element \"price\" of item \"cup\" is text. Declare it as String.");
    assertThatThrownBy(
            () -> fetch(item("product", "cup", element("price", "number", "7.25")), Product.class))
        .hasMessageContaining("is 7.25, which does not fit. Declare it as BigDecimal");
    assertThatThrownBy(
            () -> fetch(item("product", "cup", element("price", "number", "null")), Product.class))
        .hasMessageContaining("is empty. Declare it");
    assertThatThrownBy(() -> fetch(item("video", "clip"), Product.class))
        .hasMessageContaining("item \"clip\" to Product: its type is \"video\"");
  }

  @Test
  void aConstructorsOwnCheckBecomesAMappingError() {
    @SuppressWarnings("UnusedMethod") // The mapper calls the constructor.
    record Checked(String title) {
      Checked {
        Objects.checkIndex(title.length(), 2);
      }
    }

    assertThatThrownBy(() -> fetch(item("checked", "c", text("title", "long")), Checked.class))
        .isInstanceOf(DeliveryMappingException.class)
        .hasCauseInstanceOf(IndexOutOfBoundsException.class);
  }

  @Test
  void anAbsentElementIsLoggedOnceUnlessProjectedAway() {
    @Codename("note")
    record Typo(String titel) {}
    DeliveryClient client = server.client();
    DeliveryClient strict = server.client(b -> b.strictModels(true));

    strict.fetch(Query.item("hello", Typo.class).elements("title"));
    strict.fetch(Query.item("hello", Typo.class).excludeElements("titel"));
    assertThat(
            List.of(
                client.fetch(Query.item("a", Typo.class)),
                client.fetch(Query.item("b", Typo.class))))
        .containsOnly(new Typo(""));

    assertThat(logs.lines())
        .singleElement()
        .asString()
        .startsWith("Typo.titel: element \"titel\" of item \"hello\" is absent");
    assertThatThrownBy(() -> strict.fetch(Query.item("hello", Typo.class).elements("titel")))
        .hasMessageStartingWith("Cannot map Typo.titel");
  }

  @Test
  void anOptionThatAnEditorAddedIsLeftOut() {
    record Letter(List<Tone> tone) {}
    String letter =
        item(
            "letter",
            "l",
            element(
                "tone", "multiple_choice", "[{\"codename\":\"rude\"},{\"codename\":\"n2nd\"}]"));

    assertThat(fetch(letter, Letter.class).tone()).containsExactly(Tone.SECOND);
    assertThat(logs.lines()).singleElement().asString().contains("\"rude\", which Tone lacks");
  }

  @Test
  void aClassThatCannotBeAModelIsRefusedBeforeAnyRequest() {
    @Codename("odd")
    record Odd(Map<String, String> title) {}
    record Outer(List<Odd> odd) {}

    assertThatIllegalArgumentException()
        .isThrownBy(() -> Query.item("a", Outer.class))
        .withMessageStartingWith("Odd.title is declared as java.util.Map");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Query.items(String.class))
        .withMessageContaining("cannot be a model");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2026-03-02T08:00:55Z",
        "2026-03-02T08:00:55.1Z",
        "2024-02-29T23:59:59.123456789Z",
        "0001-01-01T00:00:00Z",
        "2026-03-02T08:00:55+02:00"
      })
  void readsTimestampsOfAnyPrecision(String text) {
    ContentItem item =
        fetch(item("a", "a", element("d", "date_time", Content.quote(text))), ContentItem.class);

    assertThat(item.dateTime("d")).contains(OffsetDateTime.parse(text).toInstant());
  }

  private <T> T fetch(String item, Class<T> model) {
    server.answer(Answer.json(Content.single(item)));
    return server.client().fetch(Query.item("any", model));
  }

  private static String shuffled(String key, JsonNode node, Random random) {
    List<String> parts = new ArrayList<>();
    if (node.isArray()) {
      node.forEach(value -> parts.add(shuffled("", value, random)));
      return "[" + String.join(",", parts) + "]";
    }
    if (!node.isObject()) {
      return node.toString();
    }
    node.properties()
        .forEach(
            field ->
                parts.add(
                    "\""
                        + field.getKey()
                        + "\":"
                        + shuffled(field.getKey(), field.getValue(), random)));
    if (!Set.of("elements", "modular_content", "images", "links", "renditions").contains(key)) {
      parts.add("\"novelty\":{\"type\":[1,{\"value\":null}]}");
    }
    Collections.shuffle(parts, random);
    return "{" + String.join(",", parts) + "}";
  }
}
