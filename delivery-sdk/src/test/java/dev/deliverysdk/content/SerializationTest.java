package dev.deliverysdk.content;

import static dev.deliverysdk.content.Graphs.story;
import static dev.deliverysdk.support.Content.item;
import static dev.deliverysdk.support.Content.links;
import static dev.deliverysdk.support.Content.richText;
import static dev.deliverysdk.support.Content.single;
import static dev.deliverysdk.support.Content.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deliverysdk.content.Graphs.A;
import dev.deliverysdk.content.Graphs.Book;
import dev.deliverysdk.content.Graphs.Story;
import dev.deliverysdk.content.Graphs.StoryBean;
import dev.deliverysdk.query.SavedResponse;
import dev.deliverysdk.support.Stored;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InvalidClassException;
import java.io.NotSerializableException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SerializationTest {
  private static final String CYCLE =
      single(story("a", "b", "gone"), story("a", "b", "gone"), story("b", "a"));

  record Card(String title) implements Serializable {}

  record Deck(List<Card> cards) implements Serializable {
    Deck {
      if (cards.isEmpty()) {
        throw new IllegalArgumentException("A deck has cards.");
      }
    }
  }

  record Shelf(List<Deck> decks, List<Shelf> others, RichText body) implements Serializable {}

  @Test
  void aCycleIsWholeWhereverItIsEntered() throws Exception {
    Story a = SavedResponse.of(CYCLE).item(Story.class);
    Story b = a.related().get(0);
    Book book = SavedResponse.of(Graphs.books(3)).items(Book.class).get(0);
    ContentItem untyped = SavedResponse.of(CYCLE).item().linkedItems("related").get(0);

    for (Object value :
        List.of(a, b, b.related(), book, book.author(), untyped, untyped.elements())) {
      assertThat(Stored.copy(value)).isEqualTo(value).hasSameHashCodeAs(value);
      assertThat(Stored.copy(Stored.copy(value))).isEqualTo(value);
      assertThat(Mappers.JACKSON_3.write(Stored.copy(value)))
          .isEqualTo(Mappers.JACKSON_3.write(value));
    }
    assertThat(((LinkedItems<?>) Stored.copy(a).related()).missing()).containsExactly("gone");
  }

  @ParameterizedTest
  @ValueSource(classes = {Story.class, StoryBean.class, ContentItem.class})
  void theLongestChainNeedsNoDeepStack(Class<?> model) throws Exception {
    Object first = SavedResponse.of(Graphs.chain(2000, story("n1999", "n0"))).item(model);

    Graphs.onSmallStack(() -> assertThat(Stored.copy(first)).isEqualTo(first));
  }

  @Test
  void aListingStoresEachLinkedItemOnce() throws Exception {
    for (var graph : List.of(Graphs.dense(400, 20), Graphs.layers(60, "Title"))) {
      Class<?> model = graph.contains("related") ? Story.class : A.class;
      List<?> items = SavedResponse.of(graph).items(model);

      assertThat(Stored.bytes(items).length).isLessThan(3 * graph.length());
      assertThat(Stored.copy(items).equals(items)).isTrue();
    }
  }

  @Test
  void constructorsStillSeeTheirListsAndItemsStillMap() throws Exception {
    String shelf =
        item(
            "shelf",
            "s",
            links("decks", "d"),
            links("others", "s"),
            richText("body", "<p>Hello</p>", "c", "d"));
    String json =
        single(
            shelf,
            shelf,
            item("deck", "d", links("cards", "c")),
            item("card", "c", text("title", "C")));
    Shelf stored = Stored.copy(SavedResponse.of(json).models(Card.class).item(Shelf.class));

    RichText body = stored.others().get(0).body();

    assertThat(body.models()).containsExactly(new Card("C"), body.items().get(1));
    assertThat(body.items().get(1).as(Deck.class))
        .isEqualTo(new Deck(List.of(new Card("C"))))
        .isEqualTo(stored.others().get(0).decks().get(0));
  }

  @Test
  void oneStreamMayHoldManyValuesAndBeReset() throws Exception {
    Story a = SavedResponse.of(CYCLE).item(Story.class);
    Story b = a.related().get(0);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(a);
      out.writeObject(b);
      out.reset();
      out.writeObject(b);
    }

    try (ObjectInputStream in = open(bytes.toByteArray())) {
      assertThat(List.of(in.readObject(), in.readObject(), in.readObject()))
          .containsExactly(a, b, b);
    }
  }

  @Test
  void theApplicationsFilterSeesLinkedModels() throws Exception {
    byte[] bytes = Stored.bytes(SavedResponse.of(Graphs.layers(1, "Title")).item(A.class));

    try (ObjectInputStream in = open(bytes)) {
      in.setObjectInputFilter(
          ObjectInputFilter.Config.createFilter("!" + Graphs.E.class.getName()));
      assertThatThrownBy(in::readObject).isInstanceOf(InvalidClassException.class);
    }
  }

  @Test
  void aLinkedModelThatIsNotSerializableIsNamed() {
    record B(String title) {}
    @Codename("a")
    record Holder(List<B> next) implements Serializable {}
    Holder holder = SavedResponse.of(Graphs.layers(1, "Title")).item(Holder.class);

    assertThatThrownBy(() -> Stored.bytes(holder))
        .isInstanceOf(NotSerializableException.class)
        .hasMessageContaining(B.class.getName());
  }

  private static ObjectInputStream open(byte[] bytes) throws Exception {
    return new ObjectInputStream(new ByteArrayInputStream(bytes));
  }
}
