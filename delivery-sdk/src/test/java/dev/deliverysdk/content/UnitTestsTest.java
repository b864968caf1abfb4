package dev.deliverysdk.content;

import static dev.deliverysdk.content.Graphs.story;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.content.Graphs.Story;
import dev.deliverysdk.query.Query;
import dev.deliverysdk.query.SavedResponse;
import dev.deliverysdk.support.Content;
import dev.deliverysdk.testkit.LocalDeliveryApi;
import dev.deliverysdk.testkit.TestItem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How users make values in their own unit tests. */
class UnitTestsTest {
  record Quote(String text) {}

  @Test
  void aTestItemGivesWhatAClientWouldFetch() {
    TestItem quote = TestItem.of("quote", "q").text("text", "Slowly.");
    TestItem ada = TestItem.of("author", "ada").urlSlug("url", "ada").linkedItems("posts", "post");
    TestItem post =
        TestItem.of("post", "post")
            .richText("body", "<p>" + ada.asLink("Ada") + "</p>" + quote.asComponent(), quote)
            .linkedItems("author", "ada", "unpublished");
    TestItem[] dated =
        Stream.of(post, ada).map(item -> item.lastModified(Instant.EPOCH)).toArray(TestItem[]::new);

    ContentItem made = SavedResponse.of(post.toJson(ada)).models(Quote.class).item();

    assertThat(made.richText("body").models()).containsExactly(new Quote("Slowly."));
    assertThat(made.linkedItems("author").missing()).containsExactly("unpublished");
    try (LocalDeliveryApi api = LocalDeliveryApi.builder().items(dated).start();
        DeliveryClient client =
            DeliveryClient.builder()
                .baseUrl(api.baseUrl())
                .environmentId(api.environmentId())
                .build()) {
      assertThat(made).isEqualTo(client.fetch(Query.item("post").depth(2)));
    }
  }

  @Test
  void aDraftInAnotherLanguageNeedsNoSettings() {
    TestItem linked = TestItem.of("story", "b").text("title", "B").linkedItems("related");
    TestItem draft =
        TestItem.of("story", "a").language("es-ES").workflowStep("draft").text("title", "A");

    assertThat(SavedResponse.of(draft.linkedItems("related", "b").toJson(linked)).item(Story.class))
        .isEqualTo(new Story("A", List.of(new Story("B", List.of()))));
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE"})
  void aFileSavedOnWindowsIsRead(String charset, @TempDir Path folder) throws Exception {
    String json = "\ufeff" + Content.single(Graphs.titled("a", "Čaj")) + "\r\n";
    Path file = Files.write(folder.resolve("a.json"), json.getBytes(charset));

    assertThat(SavedResponse.read(file).item(Story.class).title()).isEqualTo("Čaj");
    assertThat(SavedResponse.of(json).item().text("title")).isEqualTo("Čaj");
  }

  @Test
  void aListingGivesItsItemsButNotOne() {
    SavedResponse listing =
        SavedResponse.of(Content.listing(List.of(story("a"), story("b")), false));

    assertThat(listing.items(Story.class)).extracting(Story::title).containsExactly("a", "b");
    assertThatIllegalArgumentException().isThrownBy(listing::item).withMessageContaining("2 items");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ''                       | the body is empty
          {"message":"Not found."} | expected "items"
          {"item":{}}              | "system" at "/item"
          {"items":[               | end-of-input
          """)
  void aFileThatIsNoResponseIsExplained(String json, String problem, @TempDir Path folder)
      throws Exception {
    Path file = Files.writeString(folder.resolve("bad.json"), json);

    assertThatIllegalArgumentException()
        .isThrownBy(() -> SavedResponse.read(file).items())
        .withMessageContainingAll("bad.json", problem);
    assertThatThrownBy(() -> SavedResponse.read(folder.resolve("absent.json")))
        .hasMessageContaining("absent.json");
  }

  @Test
  void aResponseOfAnotherKindSaysWhatItLacks() {
    assertThatThrownBy(() -> SavedResponse.of("{\"types\":[]}").items())
        .hasMessageEndingWith("expected \"items\" at the top level");
  }

  @Test
  void shortFactoriesFillInTheRest() {
    ItemSystem system = ItemSystem.of("article", "on_roasts");
    Asset photo = Asset.of("https://assets.example/1/cup.jpg?w=2/3", 800, 600);

    assertThat(system.id()).isEqualTo(TestItem.of("article", "on_roasts").id());
    assertThat(system.type()).isEqualTo("article");
    assertThat(system.isComponent()).isFalse();
    assertThat(photo.name()).isEqualTo("cup.jpg");
    assertThat(photo.type()).isEqualTo("image/jpeg");
    assertThat(photo.height()).hasValue(600);
    assertThat(Asset.of("https://assets.example/menu").width()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ''                                            | true
          <p><br></p>                                   | true
          <h2><br></h2>                                 | true
          <p>&nbsp;</p>                                 | true
          '<p><br></p>\n<p><br/></p>'                   | true
          <ul><li><strong>\u00a0</strong></li></ul>     | true
          <p>\u200b\ufeff</p>                           | true
          <p>.</p>                                      | false
          <p>&lt;br&gt;</p>                             | false
          <p><br></p><figure><img src="a.png"></figure> | false
          <object data-codename="a"></object>           | false
          <table><tr><td><br></td></tr></table>         | false
          """)
  void richTextIsEmptyIfItShowsNothing(String html, boolean empty) {
    assertThat(RichText.of(html).isEmpty()).isEqualTo(empty);
    assertThat(RichText.of(html.repeat(20_000)).isEmpty()).isEqualTo(empty);
  }
}
