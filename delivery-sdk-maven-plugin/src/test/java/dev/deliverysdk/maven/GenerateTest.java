package dev.deliverysdk.maven;

import static dev.deliverysdk.maven.Schemas.choice;
import static dev.deliverysdk.maven.Schemas.element;
import static dev.deliverysdk.maven.Schemas.schema;
import static dev.deliverysdk.maven.Schemas.taxonomy;
import static dev.deliverysdk.maven.Schemas.term;
import static dev.deliverysdk.maven.Schemas.type;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.deliverysdk.content.LinkedItems;
import dev.deliverysdk.content.Option;
import dev.deliverysdk.content.Term;
import dev.deliverysdk.query.Query;
import dev.deliverysdk.query.SavedResponse;
import dev.deliverysdk.support.Answer;
import dev.deliverysdk.support.Content;
import dev.deliverysdk.support.Server;
import dev.deliverysdk.support.Stored;
import java.io.File;
import java.lang.reflect.RecordComponent;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugin.logging.SystemStreamLog;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GenerateTest {
  private static final String ARTICLE =
      type(
          "article",
          element("title", "text"),
          element("post_date", "date_time"),
          element("rating", "number"),
          element("author", "modular_content"),
          element("related", "modular_content"),
          element("topics", "taxonomy"),
          choice("tone", "formal", "casual"));
  private static final String SHOP =
      schema(
          List.of(ARTICLE, type("author", element("name", "text")), type("video")),
          List.of(taxonomy("topics", term("science", term("physics")))));

  @AutoClose private final Server server = new Server();
  private Project project;

  @BeforeEach
  void createProject(@TempDir Path folder) {
    project = new Project(folder);
  }

  @Test
  void datesCanKeepTheEditorsTimeZone() throws Exception {
    project.goal.zonedDates = true;
    project.generate(SHOP);

    assertThat(
            project.problemsWith(
                """
        Article article = null;
        java.time.ZonedDateTime posted = article.postDate();
        Article.POST_DATE.gte(posted.toInstant());
        """))
        .isEmpty();
  }

  @Test
  void fieldsConstantsAndLinksAreTyped() throws Exception {
    project.goal.linkedTypes =
        Map.of("article.author", "author", "article.related", " video,\n article ");
    project.generate(SHOP);

    assertThat(project.goal.project.getCompileSourceRoots())
        .containsExactly(project.goal.outputDirectory.getPath());
    assertThat(
            project.problemsWith(
                """
        Query.items(Article.class).where(Article.POST_DATE.gte(java.time.Instant.now()), Article.RATING.gt(4),
            Article.TOPICS.contains(TopicsTerms.PHYSICS), Article.TONE.contains(Article.ToneOptions.FORMAL));
        dev.deliverysdk.DeliveryClient.builder().models(Models.ALL);
        Article article = null;
        Author author = article.author().get(0);
        ArticleRelatedItem related = article.related().get(0);
        related = new Video(related.system());
        ContentModel any = author;
        """))
        .isEmpty();
    assertThat(project.problemsWith("Article.POST_DATE.gte(5);"))
        .singleElement()
        .asString()
        .contains("int cannot be converted to java.time.Instant");
    assertThat(project.files().get("Article.java"))
        .contains(
            "@NullMarked",
            "\n    @Codename(\"post_date\") @Nullable Instant postDate,\n",
            "@Nullable BigDecimal rating");
    assertThat(project.files().get("ContentModel.java"))
        .contains("sealed interface ContentModel permits Article, Author, Video");
  }

  @Test
  void recordsAreSerializableWithTheirCycles() throws Exception {
    project.generate(SHOP);
    Class<?> article = project.models().get("article");
    String item = Content.item("article", "a", Content.links("related", "a"));
    Object fetched = SavedResponse.of(Content.single(item, item)).item(article);

    assertThat(Stored.read(Stored.bytes(fetched), article.getClassLoader())).isEqualTo(fetched);
  }

  @Test
  void whatEditorsAddLaterOrLeaveEmptyBreaksNothing() throws Exception {
    project.generate(SHOP);
    Class<?> article = project.models().get("article");
    server.answer(
        Answer.json(
            Content.single(
                Content.item(
                    "article",
                    "hello",
                    Content.text("added", "x"),
                    Content.element("rating", "number", "null"),
                    Content.element(
                        "tone", "multiple_choice", "[{\"name\":\"Wry\",\"codename\":\"wry\"}]"),
                    Content.element(
                        "topics", "taxonomy", "[{\"name\":\"Art\",\"codename\":\"art\"}]"),
                    Content.links("related", "episode", "clip")),
                Content.item("podcast", "episode"),
                Content.item("video", "clip"))));

    Map<String, Object> values =
        Project.valuesOf(server.client().fetch(Query.item("hello", article)));

    assertThat(values)
        .containsEntry("tone", List.of(new Option("Wry", "wry")))
        .containsEntry("topics", List.of(new Term("Art", "art")))
        .containsEntry("rating", null);
    LinkedItems<?> related = (LinkedItems<?>) values.get("related");
    assertThat(related.codenames()).containsExactly("episode", "clip");
    assertThat(related).singleElement().asString().startsWith("Video[");
  }

  @Test
  void awkwardNamesCompileAsDocumented() throws Exception {
    List<String> elements =
        Stream.of(
                "class",
                "class_",
                "_2nd_line",
                "seo__title",
                "seo_title",
                "hash_code",
                "system",
                "_",
                "_1",
                "yield",
                "dev",
                "java")
            .map(
                codename ->
                    element(
                        codename, "text", "*/ \\u000a @deprecated {@link $T} <b> & 😀", List.of()))
            .toList();
    project.generate(
        schema(
            type("string", "*/ 😀", elements),
            type("string_model"),
            type("web_page"),
            type("webpage"),
            type("aux"),
            type("models"),
            type("Čaj-1")));

    Map<String, Class<?>> models = project.models();

    assertThat(models.values())
        .map(Class::getSimpleName)
        .containsExactly(
            "AuxModel",
            "ModelsModel",
            "StringModel",
            "StringModelModel",
            "WebPage",
            "Webpage_",
            "_aj_1");
    assertThat(models).containsKey("Čaj-1");
    assertThat(models.get("string").getRecordComponents())
        .extracting(RecordComponent::getName)
        .containsExactly(
            "system",
            "__",
            "_1",
            "_2ndLine",
            "class_",
            "class__",
            "dev",
            "hashCode_",
            "java",
            "seo_title",
            "seoTitle",
            "system_",
            "yield");
    assertThat(models.get("string").getField("SEO__TITLE").get(null))
        .hasToString("elements.seo__title");
  }

  @Test
  void aTypeWith250ElementsMapsPrintsAndCompares() throws Exception {
    project.generate(
        schema(type("wide", "Wide", numbered(250, number -> element("e" + number, "text")))));
    Class<?> wide = project.models().get("wide");
    server.answer(
        Answer.json(
            Content.single(
                Content.item(
                    "wide",
                    "w",
                    numbered(250, number -> Content.text("e" + number, "v" + number))
                        .toArray(String[]::new)))));

    Object item = server.client().fetch(Query.item("w", wide));

    Object again = server.client().fetch(Query.item("w", wide));
    assertThat(item)
        .isEqualTo(again)
        .hasSameHashCodeAs(again)
        .asString()
        .contains("e0=v0", "e249=v249");
  }

  @Test
  void theMostTypesThatAnEnvironmentCanHaveAreGenerated() throws Exception {
    List<String> elements =
        numbered(
            50, number -> element("e" + number, number % 10 == 0 ? "modular_content" : "text"));

    project.generate(schema(numbered(250, number -> type("t" + number, "T", elements)), List.of()));

    assertThat(project.files()).hasSize(252);
    assertThat(project.files().get("T249.java")).contains("String e49,");
  }

  @Test
  void aTypeThatNoRecordCanHoldIsRefused() {
    assertThatThrownBy(
            () ->
                project.generate(
                    schema(
                        type(
                            "wide",
                            "Wide",
                            numbered(254, number -> element("e" + number, "text"))))))
        .hasMessage("Type \"wide\" has 254 elements, and a Java record can hold 253.");
  }

  @Test
  void anUnknownKindAndAPartialListingAreWarnedOf() throws Exception {
    List<String> warnings = new ArrayList<>();
    project.goal.setLog(
        new SystemStreamLog() {
          @Override
          public void warn(CharSequence message) {
            warnings.add(message.toString());
          }
        });

    project.generate(
        "{\"pagination\":{\"next_page\":\"more\"},\"types\":["
            + type("post", element("ghost", "hologram"))
            + "]}");

    assertThat(String.join("\n", warnings))
        .contains("lacks some types", "\"post.ghost\" is of the unknown kind \"hologram\"");
  }

  @Test
  void anEnvironmentWithNoTypesCompiles() throws Exception {
    project.generate(schema());

    assertThat(project.models()).isEmpty();
  }

  @Test
  void theTextIsTheSameInAnyLocaleAndOrder() throws Exception {
    String title = element("title_id", "text");
    String options = choice("in_list", "item", "Igloo");
    project.generate(schema(ARTICLE, type("item_list", title, options)));
    Map<String, String> usual = project.files();

    Locale before = Locale.getDefault();
    try {
      for (String language : List.of("tr-TR", "ar-EG")) {
        Locale.setDefault(Locale.forLanguageTag(language));
        project.generate(schema(type("item_list", options, title), ARTICLE));
        assertThat(project.files()).isEqualTo(usual);
      }
    } finally {
      Locale.setDefault(before);
    }
  }

  @Test
  void unchangedFilesStayAndOnlyGeneratedOnesGo() throws Exception {
    project.generate(SHOP);
    FileTime longAgo = FileTime.fromMillis(86_400_000);
    Path author = Files.setLastModifiedTime(project.generated.resolve("Author.java"), longAgo);
    Files.writeString(project.generated.resolve("Mine.java"), "class Mine {}");

    project.generate(schema(type("author", element("name", "text"))));

    assertThat(project.files())
        .containsOnlyKeys("Author.java", "ContentModel.java", "Mine.java", "Models.java");
    assertThat(Files.getLastModifiedTime(author)).isEqualTo(longAgo);
    assertThatThrownBy(() -> project.generate(schema(type("mine"))))
        .hasMessageContaining("Mine.java was not generated");
    assertThat(project.files())
        .containsEntry("Mine.java", "class Mine {}")
        .containsKey("Author.java");
  }

  @ParameterizedTest
  @CsvSource({
    "author, author, must be named type.element",
    "post.author, author, 'is for type \"post\"'",
    "article.title, author, 'which are [author, related]'",
    "article.author, person, 'names type \"person\"'",
    "article.author, , is empty"
  })
  void aNarrowingThatDoesNotFitIsRefused(String key, String value, String message) {
    project.goal.linkedTypes = Collections.singletonMap(key, value);

    assertThatThrownBy(() -> project.generate(SHOP))
        .isInstanceOf(MojoFailureException.class)
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      ''                                                   | has no "types"
      {"message":"Not found.","error_code":1}              | has no "types"
      {"types":[                                           | line 1
      {"types":[]} {"types":[]}                            | more follows
      {"types":[],"types":[]}                              | Duplicate field 'types'
      {"types":[{"elements":{}}]}                          | "system" at "/types/0"
      {"types":[{"system":{"codename":"a"},"elements":[]}]} | object at "/types/0/elements"
      {"types":[{"system":{"codename":"a"},"elements":{"b":{}}}]} | "type" at "/types/0/elements/b"
      {"types":[{"system":{"codename":"a"}},{"system":{"codename":"a"}}]} | "a" twice
      {"system":{"codename":"a"},"elements":{"A b":{"type":"text"}}}      | In type "a"
      """)
  void aBadFileIsExplainedAndLeavesTheLastOutput(String json, String message) throws Exception {
    project.generate(SHOP);
    Map<String, String> before = project.files();

    assertThatThrownBy(() -> project.generate(json))
        .isInstanceOf(MojoFailureException.class)
        .hasMessageContaining(message);
    assertThat(project.files()).isEqualTo(before);
  }

  @Test
  void aMissingFileOrABadPackageIsExplained() {
    assertThatThrownBy(project.goal::execute).hasMessageContaining("Run mvn delivery-sdk:pull");
    project.goal.packageName = "../shop";
    assertThatThrownBy(() -> project.generate(SHOP)).hasMessageContaining("must be a Java package");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE"})
  void aFileSavedOnWindowsGivesTheSameText(String charset) throws Exception {
    String json = schema(type("tea", "Čaj", List.of()));
    project.generate(json);
    Map<String, String> usual = project.files();

    Files.write(project.schema, ("\ufeff" + json.replace("\n", "\r\n")).getBytes(charset));
    project.goal.execute();

    assertThat(project.files()).isEqualTo(usual);
  }

  @ParameterizedTest
  @CsvSource({
    "dotnet/types_accessory, 12",
    "dotnet/article, 1",
    "dotnet/coffee, 1",
    "java/SampleContentTypeList, 2",
    "java/SampleContentType, 1"
  })
  void recordedTypesCompileAndAreModels(String file, int types) throws Exception {
    String folder = System.getProperty("recorded.dir", "");
    assumeTrue(!folder.isEmpty(), "recorded.dir is not set");
    project.goal.schema = new File(folder, file + ".json");

    project.goal.execute();

    assertThat(project.models().values()).hasSize(types).allSatisfy(Query::items);
  }

  private static List<String> numbered(int count, Function<Integer, String> each) {
    return IntStream.range(0, count).boxed().map(each).toList();
  }
}
