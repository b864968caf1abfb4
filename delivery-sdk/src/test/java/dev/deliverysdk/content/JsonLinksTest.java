package dev.deliverysdk.content;

import static dev.deliverysdk.content.Graphs.each;
import static dev.deliverysdk.content.Graphs.story;
import static dev.deliverysdk.content.Graphs.titled;
import static dev.deliverysdk.content.Mappers.expected;
import static dev.deliverysdk.support.Content.item;
import static dev.deliverysdk.support.Content.links;
import static dev.deliverysdk.support.Content.listing;
import static dev.deliverysdk.support.Content.richText;
import static dev.deliverysdk.support.Content.single;
import static dev.deliverysdk.support.Content.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.EnumSource.Mode.MATCH_ALL;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.JsonNode;
import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.content.Graphs.A;
import dev.deliverysdk.content.Graphs.Author;
import dev.deliverysdk.content.Graphs.Book;
import dev.deliverysdk.content.Graphs.Story;
import dev.deliverysdk.content.Graphs.StoryBean;
import dev.deliverysdk.query.Query;
import dev.deliverysdk.query.SavedResponse;
import dev.deliverysdk.support.Answer;
import dev.deliverysdk.support.Server;
import dev.deliverysdk.support.Stored;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Which links are followed in JSON, and that no content can make it invalid or huge. */
class JsonLinksTest {
  private static final int SMALL_MULTIPLE = 10;

  @ParameterizedTest
  @EnumSource
  void aLinkBackIsAReference(Mappers mapper) {
    String a = story("a", "b", "a", "unpublished");
    Story story = SavedResponse.of(single(a, a, story("b", "a"))).item(Story.class);

    assertThat(mapper.tree(story))
        .isEqualTo(
            expected(
                "{'title':'a','related':[{'title':'b','related':[{'_ref':'a'}]},{'_ref':'a'}]}"));
    assertThat(mapper.tree(story.related().get(0)))
        .isEqualTo(
            expected(
                "{'title':'b','related':[{'title':'a','related':[{'_ref':'b'},{'_ref':'a'}]}]}"));
    assertThat(mapper.tree(story.related())).isEqualTo(mapper.tree(story).get("related"));
  }

  @ParameterizedTest
  @EnumSource
  void aBeanIsWrittenAsARecordIs(Mappers mapper) {
    SavedResponse response = SavedResponse.of(Graphs.dense(12, 11));

    assertThat(mapper.tree(response.items(StoryBean.class)))
        .isEqualTo(mapper.tree(response.items(Story.class)));
  }

  /** Web frameworks give the mapper the type that a controller declares. */
  @Test
  void aResultMayBeWrittenAsItsDeclaredType() throws Exception {
    ContentItem item = SavedResponse.of(Graphs.chain(3, story("n2", "n0"))).item();
    List<ContentItem> linked = item.linkedItems("related");
    var two = Mappers.TWO.getTypeFactory().constructCollectionType(List.class, ContentItem.class);
    var three =
        Mappers.THREE.getTypeFactory().constructCollectionType(List.class, ContentItem.class);

    for (String json :
        List.of(
            Mappers.TWO.writerFor(ContentItem.class).writeValueAsString(item),
            Mappers.THREE.writerFor(ContentItem.class).writeValueAsString(item),
            Mappers.TWO.writerFor(two).writeValueAsString(linked),
            Mappers.THREE.writerFor(three).writeValueAsString(linked))) {
      assertThat(Mappers.TWO.readTree(json).findValuesAsText("codename"))
          .containsExactlyInAnyOrder("n0", "n1", "n2");
    }
  }

  @ParameterizedTest
  @EnumSource
  void linksAreFollowedToTheQuerysDepth(Mappers mapper) throws Exception {
    String[] all = {story("a", "b"), story("b", "c"), story("c", "d"), story("d")};
    try (Server server = new Server()) {
      server.answer(Answer.json(listing(List.of(all), false, all)));
      DeliveryClient client = server.client();

      assertThat(mapper.tree(client.fetch(Query.items(Story.class))).at("/items/0/related"))
          .isEqualTo(expected("[{'title':'b','related':[{'_ref':'c'}]}]"));
      assertThat(
              mapper.tree(client.fetch(Query.items(Story.class).depth(2))).at("/items/0/related"))
          .isEqualTo(
              expected("[{'title':'b','related':[{'title':'c','related':[{'_ref':'d'}]}]}]"));
    }
  }

  @ParameterizedTest
  @EnumSource
  void anItemThatManyShareIsWrittenInEach(Mappers mapper) {
    List<String> stories = List.of(each(100, i -> story("n" + i, "ada", "news")));
    String json = listing(stories, false, titled("ada", "Ada ".repeat(100)), story("news"));

    JsonNode written = mapper.tree(SavedResponse.of(json).items(Story.class));

    assertThat(written.findValues("_ref")).isEmpty();
    assertThat(written.at("/99/related/1/title").asText()).isEqualTo("news");
  }

  @ParameterizedTest
  @EnumSource
  void denseGraphsStayASmallMultipleOfTheResponse(Mappers mapper) {
    assertSmall(mapper, Graphs.dense(12, 11), Story.class);
    assertSmall(mapper, Graphs.dense(1000, 3), Story.class);
    assertSmall(mapper, Graphs.dense(200, 199), Story.class);
    assertSmall(mapper, Graphs.layers(80, "Title"), A.class);
    assertSmall(mapper, Graphs.books(999), Book.class);
  }

  @ParameterizedTest
  @EnumSource
  void everyItemIsWrittenOnceHoweverOftenOthersRepeat(Mappers mapper) {
    JsonNode written = mapper.tree(SavedResponse.of(Graphs.layers(30, "Last")).items(A.class));

    assertThat(written.findValuesAsText("title")).contains("Last");
    assertThat(written.findValues("_ref")).isNotEmpty();
    assertThat(written.at("/0/next")).allMatch(direct -> direct.has("title"));
  }

  @ParameterizedTest
  @EnumSource(names = {"JACKSON_2", "JACKSON_3"})
  void inTheApplicationsOwnListDenseSingleLinksAskForTheModule(Mappers mapper) {
    List<Book> books = new ArrayList<>(SavedResponse.of(Graphs.books(300)).items(Book.class));

    assertThat(mapper.tree(books.subList(0, 10)).at("/9/author/books")).hasSize(300);
    assertThatThrownBy(() -> mapper.write(books))
        .hasMessageContaining("need the Delivery SDK's Jackson module");
  }

  @ParameterizedTest
  @EnumSource(names = ".*_WITH_MODULES", mode = MATCH_ALL)
  void withTheModuleTheyAreSmallAndCanStillBeWrittenOnceStored(Mappers mapper) throws Exception {
    List<Book> books = new ArrayList<>(SavedResponse.of(Graphs.books(300)).items(Book.class));

    assertThat(mapper.write(books)).hasSizeLessThan(SMALL_MULTIPLE * Graphs.books(300).length());
    assertThat(mapper.tree(Stored.copy(books)).at("/299/author/books")).hasSize(300);
  }

  @Codename("story")
  record Guarded(String title, List<Guarded> related) {
    @Override
    public List<Guarded> related() {
      return Collections.unmodifiableList(related);
    }

    @JsonProperty
    List<Guarded> first() {
      return related.stream().limit(1).toList();
    }
  }

  @ParameterizedTest
  @EnumSource
  void aGetterMayWrapOrDeriveAListOfLinks(Mappers mapper) {
    String a = story("a", "b");

    assertThat(
            mapper
                .tree(SavedResponse.of(single(a, a, story("b", "a"))).items(Guarded.class))
                .at("/0/first"))
        .isEqualTo(expected("[{'title':'b','related':[{'_ref':'a'}],'first':[{'_ref':'a'}]}]"));
    assertSmall(mapper, Graphs.dense(12, 11), Guarded.class);
    assertSmall(
        mapper,
        listing(
            List.of(each(100, i -> story("n" + i, "big"))),
            false,
            titled("big", "Big ".repeat(20_000))),
        Guarded.class);
  }

  record Firm(String name) {}

  record Writer(Optional<Firm> firm) {}

  record Post(Optional<Writer> writer) {}

  @ParameterizedTest
  @EnumSource
  void singleLinksBelowSingleLinksStaySmall(Mappers mapper) {
    String[] posts = each(100, i -> item("post", "p" + i, links("writer", "w" + i)));
    String[] linked =
        each(
            101,
            i ->
                i < 100
                    ? item("writer", "w" + i, links("firm", "f"))
                    : item("firm", "f", text("name", "Big ".repeat(20_000))));

    assertSmall(mapper, listing(List.of(posts), false, linked), Post.class);
  }

  record Row(List<Node> nodes) {}

  @ParameterizedTest
  @EnumSource(names = ".*_WITH_MODULES", mode = MATCH_ALL)
  void theApplicationsOwnClassMayHoldAListWithTypeIds(Mappers mapper) {
    String a = story("a", "b");
    Branch b =
        (Branch)
            SavedResponse.of(single(a, a, story("b", "a"))).item(Branch.class).related().get(0);

    assertThat(mapper.tree(Set.of(new Row(b.related()))).at("/0/nodes/0/related/0/related"))
        .isEqualTo(expected("[{'_ref':'a'}]"));
  }

  @Test
  void eachLineOfJsonLinesStandsAlone() throws Exception {
    List<Book> books = SavedResponse.of(Graphs.books(300)).items(Book.class);
    StringWriter two = new StringWriter();
    StringWriter three = new StringWriter();

    Mappers.TWO_WITH_MODULES
        .writer()
        .withRootValueSeparator("\n")
        .writeValues(two)
        .writeAll(books)
        .close();
    Mappers.THREE_WITH_MODULES
        .writer()
        .withRootValueSeparator("\n")
        .writeValues(three)
        .writeAll(books)
        .close();

    assertThat(two.toString()).isEqualTo(three.toString());
    assertThat(two.toString().lines().toList().get(299))
        .isEqualTo(Mappers.JACKSON_2_WITH_MODULES.write(books.get(299)));
  }

  @ParameterizedTest
  @EnumSource
  void theLongestChainEndsInAReferenceThatParsersCanReach(Mappers mapper) {
    SavedResponse chain = SavedResponse.of(Graphs.chain(2000, story("n1999")));

    for (Object item : List.of(chain.item(Story.class), chain.item())) {
      assertThat(Mappers.THREE.readTree(mapper.write(item)).findValues("_ref")).hasSize(1);
    }
    assertThat(mapper.tree(chain.item(Story.class)).findValues("title")).hasSize(100);
  }

  @Test
  void aMapperCanAlsoMakeATreeOfTheLongestChain() {
    Story story = SavedResponse.of(Graphs.chain(2000, story("n1999"))).item(Story.class);

    assertThat(Mappers.TWO.<JsonNode>valueToTree(story).findValues("_ref")).hasSize(1);
    assertThat(Mappers.THREE.valueToTree(story).findValues("_ref")).hasSize(1);
    assertThat(Mappers.THREE.convertValue(story, Map.class).get("title")).isEqualTo("n0");
  }

  @ParameterizedTest
  @EnumSource
  void embeddedItemsCanRepeatAndNestWithoutEnd(Mappers mapper) {
    String words = "<p><strong>a</strong> b</p>".repeat(20);
    String[] fans =
        each(30, i -> embedding("n" + i, words + embed("n" + (i + 1) % 30).repeat(10), i + 1, 30));
    String tables = "<table><tr><td>".repeat(40);
    String[] deep = each(300, i -> embedding("n" + i, tables + embed("n" + (i + 1)), i + 1, 999));

    String fanned = mapper.write(SavedResponse.of(single(fans[0], fans)).item());
    String nested = mapper.write(SavedResponse.of(single(deep[0], deep)).item());

    assertThat(fanned.length()).isLessThan(SMALL_MULTIPLE * single(fans[0], fans).length());
    assertThat(Mappers.THREE.readTree(nested).findValues("system")).isNotEmpty();
  }

  @Codename("book")
  record Signed(Optional<Author> author, @JsonIgnoreProperties("books") Author editor) {}

  @ParameterizedTest
  @EnumSource
  void aSingleLinkIsTreatedAsAnyOther(Mappers mapper) throws Exception {
    String ada = item("author", "ada", text("name", "Ada ".repeat(10_000)));
    String[] books =
        each(200, i -> item("book", "b" + i, links("author", "ada"), links("editor", "ada")));
    String shared = listing(List.of(books), false, ada);
    JsonNode signed = mapper.tree(SavedResponse.of(shared).items(Signed.class));

    assertSmall(mapper, shared, Book.class);
    assertSmall(mapper, shared, Signed.class);
    assertThat(signed.at("/0/author").fieldNames()).toIterable().containsExactly("name", "books");
    assertThat(signed.at("/0/editor").fieldNames()).toIterable().containsExactly("name");
    assertThat(signed.at("/199/author")).isEqualTo(expected("{'_ref':'ada'}"));
    assertThat(mapper.tree(SavedResponse.of(Graphs.books(1)).items(Book.class)).get(0))
        .isEqualTo(expected("{'title':'b0','author':{'name':'Ada','books':[{'_ref':'b0'}]}}"));

    try (Server server = new Server()) {
      server.answer(Answer.json(shared));
      var query = Query.items(Book.class);
      for (Query<?> each :
          List.of(
              query, query.withResponse(), query.byCodenames(List.of(each(200, i -> "b" + i))))) {
        Object result = server.client().fetch(each);
        assertThat(mapper.write(result)).hasSizeLessThan(SMALL_MULTIPLE * shared.length());
        assertThat(mapper.write(Stored.copy(result))).isEqualTo(mapper.write(result));
      }
    }
  }

  @JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "is")
  sealed interface Node permits Branch {}

  @Codename("story")
  record Branch(String title, List<Node> related) implements Node {}

  @Codename("story")
  record Trunk(Node related) {}

  @ParameterizedTest
  @EnumSource(names = ".*_WITH_MODULES", mode = MATCH_ALL)
  void theModuleEndsACycleOfModelsWithTypeIds(Mappers mapper) {
    String a = story("a", "b");
    SavedResponse cycle = SavedResponse.of(single(a, a, story("b", "a")));

    assertThat(mapper.tree(cycle.item(Branch.class)).get("related"))
        .isEqualTo(expected("[{'is':'Branch','title':'b','related':[{'_ref':'a'}]}]"));
    assertThat(mapper.tree(cycle.item(Trunk.class)).at("/related/is").asText()).isEqualTo("Branch");
    assertSmall(mapper, Graphs.dense(12, 11), Branch.class);
  }

  @ParameterizedTest
  @EnumSource(names = {"JACKSON_2", "JACKSON_3"})
  void withoutTheModuleNestedListsWithTypeIdsAreRefusedUnlessInAListing(Mappers mapper) {
    String a = story("a", "b");
    SavedResponse cycle = SavedResponse.of(single(a, a, story("b", "a")));
    Branch flat = SavedResponse.of(single(a, story("b"))).item(Branch.class);

    assertThatThrownBy(() -> mapper.write(cycle.item(Branch.class)))
        .hasMessageContaining("need the Delivery SDK's Jackson module")
        .hasMessageContaining("findAndRegisterModules()");
    assertThat(mapper.tree(flat).at("/related/0/is").asText()).isEqualTo("Branch");
    assertThat(mapper.tree(cycle.items(Branch.class)).at("/0/related"))
        .isEqualTo(expected("[{'is':'Branch','title':'b','related':[{'_ref':'a'}]}]"));
    assertSmall(mapper, Graphs.dense(12, 11), Branch.class);
  }

  record View(@JsonUnwrapped(prefix = "my_") Trunk trunk, Optional<Author> nobody, Author author) {}

  @ParameterizedTest
  @EnumSource(names = ".*_WITH_MODULES", mode = MATCH_ALL)
  void theModuleLeavesTheApplicationsOwnValuesAlone(Mappers mapper) {
    Trunk trunk = new Trunk(new Branch("a", List.of(new Branch("b", List.of()))));
    View view = new View(trunk, Optional.empty(), new Author("Ada", List.of()));

    assertThat(mapper.tree(view)).isEqualTo(Mappers.JACKSON_2.tree(view));
  }

  @ParameterizedTest
  @EnumSource
  void aLongSlugIsNotRepeatedWithoutEnd(Mappers mapper) {
    RichText.Link target = new RichText.Link("1", "a", "story", "slug".repeat(25_000));
    String html = "<p><a data-item-id=\"1\" href=\"\">Read on</a></p>".repeat(2000);
    RichText text = new RichText(html, Map.of(), Map.of("1", target), LinkedItems.empty());

    assertThat(mapper.write(text))
        .contains(target.urlSlug())
        .hasSizeLessThan(SMALL_MULTIPLE * (html.length() + target.urlSlug().length()));
  }

  private static void assertSmall(Mappers mapper, String json, Class<?> model) {
    Stream.of(model, ContentItem.class)
        .map(each -> mapper.write(SavedResponse.of(json).items(each)))
        .forEach(
            written -> {
              assertThat(written.length()).isLessThan(SMALL_MULTIPLE * json.length());
              assertThat(Mappers.THREE.readTree(written).isArray()).isTrue();
            });
  }

  private static String embedding(String codename, String html, int next, int count) {
    return item("page", codename, richText("body", html, "n" + next % count));
  }

  static String embed(String codename) {
    return "<object type=\"application/kenticocloud\" data-type=\"item\" data-rel=\"link\" data-codename=\"%s\"></object>"
        .formatted(codename);
  }
}
