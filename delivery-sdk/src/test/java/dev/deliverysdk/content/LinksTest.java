package dev.deliverysdk.content;

import static dev.deliverysdk.support.Content.item;
import static dev.deliverysdk.support.Content.links;
import static dev.deliverysdk.support.Content.note;
import static dev.deliverysdk.support.Content.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.DeliveryMappingException;
import dev.deliverysdk.query.Query;
import dev.deliverysdk.support.Answer;
import dev.deliverysdk.support.Content;
import dev.deliverysdk.support.Server;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class LinksTest {
  @AutoClose private final Server server = new Server();

  sealed interface Block permits Card, Section {}

  record Card(String title) implements Block {}

  record Section(List<Card> cards, Optional<Card> lead) implements Block {}

  record Story(String title, LinkedItems<Story> related) {}

  @Test
  void linksAreTypedAtAnyDepthInTheEditorsOrder() {
    record Home(List<Section> sections, @Codename("sections") Section first) {}
    answer(
        item("home", "home", links("sections", "s")),
        card("a"),
        card("b"),
        item("section", "s", links("cards", "b", "a"), links("lead", "a")));
    Section section =
        new Section(List.of(new Card("b"), new Card("a")), Optional.of(new Card("a")));

    assertThat(fetch(Home.class))
        .isEqualTo(new Home(List.of(section), section))
        .hasSameHashCodeAs(new Home(List.of(section), section));
  }

  @Test
  void notInTheResponseDiffersFromNone() {
    answer(story("a", "beyond_depth", "b", "unpublished"), story("b"));

    LinkedItems<Story> related = fetch(Story.class).related();

    assertThat(related).extracting(Story::title).containsExactly("b");
    assertThat(related.codenames()).containsExactly("beyond_depth", "b", "unpublished");
    assertThat(related.missing()).containsExactly("beyond_depth", "unpublished");
    assertThat(related.get(0).related().missing()).isEmpty();
  }

  @Test
  void cyclesCanBeWalkedPrintedAndCompared() {
    answer(story("a", "b"), story("a", "b"), story("b", "a", "b"));

    Story a = fetch(Story.class);
    ContentItem untyped = fetch(ContentItem.class);

    assertThat(a.related().get(0).related().get(0).related().get(0).title()).isEqualTo("b");
    assertThat(a)
        .hasToString("Story[title=a, related=[b]]")
        .isEqualTo(fetch(Story.class))
        .hasSameHashCodeAs(fetch(Story.class));
    assertThat(untyped.linkedItems("related").get(0).linkedItems("related").get(0))
        .isEqualTo(untyped);
    assertThat(untyped.toString()).contains("value=[b]");
  }

  @Test
  void aChainOfThousandsNeedsNoDeepStack() {
    answer(
        story("first", "n0"),
        IntStream.range(0, 5000)
            .mapToObj(i -> story("n" + i, "n" + (i + 1)))
            .toArray(String[]::new));

    assertThat(
            Stream.iterate(
                fetch(Story.class),
                story -> !story.related().isEmpty(),
                story -> story.related().get(0)))
        .hasSize(5000);
  }

  @Test
  void aMisfitBehindACycleFailsTheCallAndNotALaterRead() {
    answer(
        story("a", "b"),
        item("story", "b", Content.element("title", "number", "1"), links("related")));

    assertThatThrownBy(() -> fetch(Story.class))
        .isInstanceOf(DeliveryMappingException.class)
        .hasMessageContaining("Story.title");
  }

  @Test
  void aTypeThatAnEditorAddedBreaksNothing() {
    record Mixed(
        List<Block> blocks,
        @Codename("blocks") List<Object> anything,
        @Codename("blocks") ContentItem first,
        RichText body) {}
    answer(
        item(
            "mixed",
            "m",
            links("blocks", "poll", "a"),
            Content.richText("body", "<p></p>", "a", "poll")),
        card("a"),
        item("poll", "poll"));

    Mixed mixed = server.client(b -> b.models(Block.class)).fetch(Query.item("m", Mixed.class));

    assertThat(mixed.blocks()).containsExactly(new Card("a"));
    assertThat(mixed.first().system().type()).isEqualTo("poll");
    assertThat(mixed.anything()).containsExactly(mixed.first(), new Card("a"));
    assertThat(mixed.body().models()).containsExactly(new Card("a"), mixed.first());
    assertThatThrownBy(
            () -> server.client(b -> b.strictModels(true)).fetch(Query.item("m", Mixed.class)))
        .hasMessageContaining("type \"poll\", which is no Block");
  }

  @Test
  void aListingCanBeMixed() {
    server.answer(
        Answer.json(
            Content.listing(
                List.of(card("a"), item("section", "s", links("cards"), links("lead"))), false)),
        Answer.json(Content.listing(List.of(card("a"), note("n")), false)));
    DeliveryClient client = server.client(b -> b.models(Card.class));

    assertThat(client.fetch(Query.items(Block.class)).items())
        .containsExactly(new Card("a"), new Section(List.of(), Optional.empty()));
    assertThat(server.lastRequest().parameters()).containsExactly("system.type[in]=card,section");
    assertThat(client.fetch(Query.items(Object.class)).items())
        .startsWith(new Card("a"))
        .last()
        .isInstanceOf(ContentItem.class);
  }

  record Author(List<Book> books) {}

  record Book(Author author) {}

  @Test
  void aSingleLinkMayBePartOfACycleOnlyIfAListIsToo() {
    record Node(Optional<Node> parent) {}
    answer(
        item("book", "b", links("author", "a")),
        item("book", "b", links("author", "a")),
        item("author", "a", links("books", "b")));

    Book book = fetch(Book.class);

    assertThat(book.author().books().get(0).author()).isSameAs(book.author());
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Query.items(Node.class))
        .withMessageContaining("Declare it as List<Node>");
  }

  private static String card(String codename) {
    return item("card", codename, text("title", codename));
  }

  private static String story(String codename, String... related) {
    return item("story", codename, text("title", codename), links("related", related));
  }

  private void answer(String item, String... linked) {
    server.answer(Answer.json(Content.single(item, linked)));
  }

  private <T> T fetch(Class<T> model) {
    return server.client().fetch(Query.item("any", model));
  }
}
