package dev.deliverysdk.content;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.query.DeliveryResponse;
import dev.deliverysdk.query.Page;
import dev.deliverysdk.query.Query;
import dev.deliverysdk.query.SavedResponse;
import dev.deliverysdk.query.SyncPage;
import dev.deliverysdk.richtext.RichTextDocument;
import dev.deliverysdk.schema.ContentType;
import dev.deliverysdk.schema.ElementDefinition;
import dev.deliverysdk.schema.Language;
import dev.deliverysdk.schema.TaxonomyGroup;
import dev.deliverysdk.schema.TaxonomyTerm;
import dev.deliverysdk.support.Answer;
import dev.deliverysdk.support.Server;
import dev.deliverysdk.support.Stored;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Pins the two formats that outlive a release: the JSON that front ends read, and the bytes that
 * caches and sessions hold. Each file holds one value of every kind.
 */
class FormatsTest {
  private static final Path FILES = Path.of("src/test/resources/values");
  private static final Map<String, Object> VALUES = new LinkedHashMap<>();

  record Product(String title, List<Product> related) implements Serializable {}

  record Quote(String text) implements Serializable {}

  @Codename("product")
  record Offer(List<Product> related, RichText body) implements Serializable {}

  @Codename("product")
  record Pairing(String title, Product related) implements Serializable {}

  @BeforeAll
  static void fetchOneOfEveryKind() throws Exception {
    try (Server server = new Server()) {
      server.answer(Answer.json(Files.readString(FILES.resolve("response.json"))));
      DeliveryClient client = server.client(builder -> builder.models(Quote.class));
      Page<Offer> page = client.fetch(Query.items(Offer.class).limit(1));
      VALUES.put("page", page);
      VALUES.put("items", client.fetch(Query.items(Pairing.class)).items());
      VALUES.put("item", client.fetch(Query.items()).items().get(0));
      VALUES.put("tree", RichTextDocument.parse(page.items().get(0).body()));
    }
    String otherNodes =
        """
        <h2>A<br>B</h2><ol><li><a href="https://example.com">C</a></li></ol>\
        <table><tr><td><a data-asset-id="f" href="https://assets.example/f.pdf">D</a></td></tr></table>\
        <blockquote><a data-item-id="gone" href="">E</a></blockquote>""";
    VALUES.put("nodes", RichTextDocument.parse(RichText.of(otherNodes + JsonLinksTest.embed("x"))));
    VALUES.put("links", LinkedItems.of(List.of(new Quote("Yes")), List.of("q", "x"), List.of("x")));
    VALUES.put(
        "response",
        new DeliveryResponse<>(
            Optional.of(new Quote("Yes")),
            1,
            Map.of("x-request-charge", List.of("1")),
            false,
            true,
            Set.of("a-tag"),
            List.of(new SkippedItem(ItemSystem.of("quote", "draft"), "Cannot map Quote.text"))));
    ElementDefinition size =
        new ElementDefinition(
            "Size",
            "size",
            "multiple_choice",
            List.of(new Option("Small", "small")),
            Optional.empty());
    VALUES.put("type", new ContentType("1", "Cup", "cup", Instant.EPOCH, Map.of("size", size)));
    TaxonomyTerm tea = new TaxonomyTerm("Tea", "tea", List.of());
    VALUES.put("taxonomy", new TaxonomyGroup("2", "Topics", "topics", Instant.EPOCH, List.of(tea)));
    VALUES.put("language", new Language("3", "English", "en"));
    VALUES.put(
        "changes",
        new SyncPage(
            List.of(
                ContentChange.item("4", "cup", "en", "product"),
                ContentChange.type("product"),
                ContentChange.taxonomy("topics"),
                ContentChange.language("en"),
                ContentChange.asset("cup_jpg"),
                new ContentChange.Unknown(
                    ContentChange.Event.DELETED, "space", "5", "Shop", "shop")),
            "a-token"));
  }

  /** The JDK orders its immutable collections anew in each run, which would change an ETag. */
  @ParameterizedTest
  @EnumSource
  void jsonHasOneOrderOnEveryInstance(Mappers mapper) {
    List<String> names = List.of("a", "b", "c", "d", "e", "f", "g", "h", "zebra", "zoo");
    Map<String, Asset.Rendition> crops = new HashMap<>();
    names.forEach(name -> crops.put(name, new Asset.Rendition("", "", 1, 1, "")));
    Asset asset = new Asset("", "", "", 0, "", OptionalInt.empty(), OptionalInt.empty(), crops);

    var json =
        mapper.tree(
            new DeliveryResponse<>(asset, 1, Map.of(), false, false, crops.keySet(), List.of()));

    assertThat(json.at("/value/renditions").fieldNames())
        .toIterable()
        .containsExactlyElementsOf(names);
    assertThat(json.get("tags")).map(tag -> tag.asText()).containsExactlyElementsOf(names);
  }

  @ParameterizedTest
  @EnumSource
  void everyResultHasItsDocumentedJson(Mappers mapper) throws Exception {
    JsonNode pinned = Mappers.TWO.readTree(FILES.resolve("written.json").toFile());

    assertThat(VALUES)
        .allSatisfy((name, value) -> assertThat(mapper.tree(value)).isEqualTo(pinned.get(name)));
  }

  /**
   * Users hold these bytes, so if this fails, make them readable again. A release that stores more
   * adds a file, which it can take from the target folder.
   */
  @Test
  void whatVersionZeroTwoStoredIsStillRead() throws Exception {
    Files.write(Path.of("target/stored.ser"), Stored.bytes(VALUES));
    Object stored =
        Stored.read(
            Files.readAllBytes(FILES.resolve("stored-0.2.ser")), getClass().getClassLoader());

    assertThat(stored).isEqualTo(VALUES).isEqualTo(Stored.copy(VALUES));
    assertThat(Mappers.JACKSON_3.tree(stored)).isEqualTo(Mappers.JACKSON_3.tree(VALUES));
    assertThat(((ContentItem) ((Map<?, ?>) stored).get("item")).richText("body").models())
        .containsExactly(new Quote("Lovely."));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "dotnet/home",
        "dotnet/items",
        "dotnet/full_articles",
        "dotnet/coffee_beverages_explained",
        "dotnet/onroast_recursive_linked_items",
        "dotnet/onroast_recursive_inline_linked_items",
        "dotnet/rich_text_complex_tables"
      })
  void recordedResponsesAreWrittenAlikeByBothLinesAndCanBeStored(String name) throws Exception {
    String folder = System.getProperty("recorded.dir", "");
    assumeTrue(!folder.isEmpty(), "recorded.dir is not set");
    Path file = Path.of(folder, name + ".json");
    List<ContentItem> items = SavedResponse.read(file).items();

    assertThat(Mappers.JACKSON_2.tree(items)).isEqualTo(Mappers.JACKSON_3.tree(items));
    assertThat((long) Mappers.JACKSON_3.write(items).length()).isLessThan(10 * Files.size(file));
    assertThat(Stored.copy(items)).isEqualTo(items);
  }
}
