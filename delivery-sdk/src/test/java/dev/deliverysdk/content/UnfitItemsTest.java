package dev.deliverysdk.content;

import static dev.deliverysdk.support.Content.element;
import static dev.deliverysdk.support.Content.item;
import static dev.deliverysdk.support.Content.links;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.DeliveryMappingException;
import dev.deliverysdk.query.Page;
import dev.deliverysdk.query.Query;
import dev.deliverysdk.support.Answer;
import dev.deliverysdk.support.Content;
import dev.deliverysdk.support.Logs;
import dev.deliverysdk.support.Server;
import java.time.LocalDate;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What editors can do to content under a model. */
class UnfitItemsTest {
  @AutoClose private final Server server = new Server();
  @AutoClose private final Logs logs = new Logs("dev.deliverysdk.mapping");

  record Product(double price, LinkedItems<Product> related) {}

  @Test
  void anAbsentNumberIsNotZero() {
    server.answer(Answer.json(Content.single(item("product", "cup", links("related")))));
    DeliveryClient client = server.client();

    assertThatThrownBy(() -> client.fetch(Query.item("cup", Product.class)))
        .isInstanceOf(DeliveryMappingException.class)
        .hasMessageContaining("Product.price: element \"price\" of item \"cup\" is absent");
    assertThatThrownBy(() -> client.fetch(Query.item("cup", Product.class).elements("related")))
        .hasMessageContaining("is not among the query's elements");
  }

  @ParameterizedTest
  @ValueSource(strings = {"1e400", "-1e999999999"})
  void aNumberThatOverflowsIsNotInfinite(String number) {
    assertThatThrownBy(() -> fetch(product("cup", number), Product.class))
        .isInstanceOf(DeliveryMappingException.class)
        .hasMessageContaining("does not fit");
  }

  record Event(ZonedDateTime start) {}

  @Codename("event")
  record Day(LocalDate start) {}

  @ParameterizedTest
  @CsvSource({
    "+999999999-12-31T23:59:59Z, Asia/Tokyo",
    "-999999999-01-01T00:00:00Z, America/New_York",
    "+1000000000-01-01T00:00:00Z, UTC",
    "+9999999999-01-01T00:00:00Z, UTC"
  })
  void aDateAtTheEndOfTimeIsAMappingError(String date, String zone) {
    for (Class<?> model : List.of(Event.class, Day.class)) {
      assertThatThrownBy(() -> fetch(event(date, zone), model))
          .isInstanceOf(DeliveryMappingException.class);
    }
  }

  @Test
  void anUnknownZoneKeepsTheMomentButGivesNoLocalDate() {
    String event = event("2026-04-30T22:00:00Z", "Mars/Olympus");

    assertThat(fetch(event, Event.class).start()).isEqualTo("2026-04-30T22:00:00Z");
    assertThat(logs.lines()).singleElement().asString().contains("time zone");
    assertThatThrownBy(() -> fetch(event, Day.class))
        .isInstanceOf(DeliveryMappingException.class)
        .hasMessageContaining("time zone that this JVM does not know");
  }

  @Test
  void aSingleLinkTakesTheFirstOfSeveralAndSaysSo() {
    record Offer(Product product) {}
    server.answer(
        Answer.json(
            Content.single(
                item("offer", "o", links("product", "cup", "draft")),
                product("cup", "7"),
                product("draft", "null"))));

    assertThat(server.client().fetch(Query.item("o", Offer.class)).product().price()).isEqualTo(7);
    assertThat(logs.lines()).singleElement().asString().contains("several values");
    assertThatThrownBy(
            () -> server.client(b -> b.strictModels(true)).fetch(Query.item("o", Offer.class)))
        .hasMessageContaining("several values");
  }

  @Test
  void unfitItemsFailAListingUnlessTheQuerySkipsThem() {
    String cup = product("cup", "7", "draft", "mug");
    String draft = product("draft", "null", "cup");
    String mug = product("mug", "9", "cup", "draft", "sketch");
    server.answer(
        Answer.json(
            Content.listing(
                List.of(cup, draft, mug), false, cup, draft, mug, product("sketch", "null"))));
    DeliveryClient client = server.client();

    assertThatThrownBy(() -> client.fetch(Query.items(Product.class)))
        .isInstanceOf(DeliveryMappingException.class);
    Page<Product> page = client.fetch(Query.items(Product.class).skipUnfitItems());

    assertThat(page.items()).extracting(Product::price).containsExactly(7.0, 9.0);
    LinkedItems<Product> related = page.items().get(0).related();
    assertThat(related).extracting(Product::price).containsExactly(9.0);
    assertThat(related.codenames()).containsExactly("draft", "mug");
    assertThat(related.get(0).related()).extracting(Product::price).containsExactly(7.0);
    assertThat(page.skipped())
        .extracting(SkippedItem::codename)
        .containsExactlyInAnyOrder("draft", "sketch");
    assertThat(page.skipped()).allMatch(skipped -> skipped.reason().contains("is empty"));
    assertThat(logs.lines()).hasSize(1);
  }

  @Test
  void anUnfitItemIsSkippedInASingleLinkAndInRichText() {
    record Offer(Optional<Product> product, RichText body) {}
    server.answer(
        Answer.json(
            Content.single(
                item(
                    "offer",
                    "o",
                    links("product", "draft"),
                    Content.richText("body", "<p>Hi</p>", "sketch", "cup")),
                product("draft", "null"),
                product("sketch", "null"),
                product("cup", "7"))));

    var response =
        server
            .client(b -> b.models(Product.class))
            .fetch(Query.item("o", Offer.class).skipUnfitItems().withResponse());

    assertThat(response.value().product()).isEmpty();
    assertThat(response.value().body().models())
        .containsExactly(new Product(7, LinkedItems.empty()));
    assertThat(response.skipped())
        .extracting(SkippedItem::codename)
        .containsExactlyInAnyOrder("draft", "sketch");
  }

  @Test
  void strictModelsSkipEveryItemThatHasDrifted() {
    record Note(String title) {}
    server.answer(
        Answer.json(
            Content.listing(
                List.of(item("note", "a"), Content.note("b"), item("note", "c")), false)));

    Page<Note> page =
        server.client(b -> b.strictModels(true)).fetch(Query.items(Note.class).skipUnfitItems());

    assertThat(page.items()).containsExactly(new Note("b"));
    assertThat(page.skipped()).extracting(SkippedItem::codename).containsExactly("a", "c");
  }

  @Test
  void aLinkToAnotherTypeIsAlwaysReported() {
    server.answer(
        Answer.json(Content.listing(List.of(product("cup", "7", "n")), false, Content.note("n"))));

    Page<Product> page = server.client().fetch(Query.items(Product.class));

    assertThat(page.items().get(0).related()).isEmpty();
    assertThat(page.skipped())
        .singleElement()
        .matches(it -> it.codename().equals("n") && it.reason().contains("which is no Product"));
  }

  @Test
  void blankRichTextIsAnEmptyOptional() {
    record Post(Optional<RichText> body) {}

    assertThat(fetch(item("post", "p", Content.richText("body", "<p><br></p>")), Post.class).body())
        .isEmpty();
  }

  private static String product(String codename, String price, String... related) {
    return item("product", codename, element("price", "number", price), links("related", related));
  }

  private static String event(String date, String zone) {
    String value = "\"%s\",\"display_timezone\":\"%s\"".formatted(date, zone);
    return item("event", "e", element("start", "date_time", value));
  }

  private <T> T fetch(String item, Class<T> model) {
    server.answer(Answer.json(Content.single(item)));
    return server.client().fetch(Query.item("any", model));
  }
}
