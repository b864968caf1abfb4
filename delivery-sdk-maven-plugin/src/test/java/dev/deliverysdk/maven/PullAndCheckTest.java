package dev.deliverysdk.maven;

import static dev.deliverysdk.maven.Schemas.choice;
import static dev.deliverysdk.maven.Schemas.element;
import static dev.deliverysdk.maven.Schemas.schema;
import static dev.deliverysdk.maven.Schemas.taxonomy;
import static dev.deliverysdk.maven.Schemas.term;
import static dev.deliverysdk.maven.Schemas.type;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.util.Throwables.getStackTrace;

import dev.deliverysdk.support.Answer;
import dev.deliverysdk.support.Content;
import dev.deliverysdk.support.Server;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.settings.Settings;
import org.apache.maven.settings.crypto.DefaultSettingsDecrypter;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PullAndCheckTest {
  private static final String KEY = "first.second.third";
  private static final List<String> TYPES =
      List.of(
          type("post", element("title", "text"), choice("tone", "formal", "casual")),
          type("author"));
  private static final List<String> TAXONOMIES =
      List.of(taxonomy("topics", term("science", term("physics")), term("art")));

  @AutoClose private final Server server = new Server();
  private final PullMojo pull = new PullMojo();
  private final CheckMojo check = new CheckMojo();
  private final Settings settings = new Settings();
  private Path file;

  @BeforeEach
  @SuppressWarnings("UnnecessaryAssignment") // There is no Maven here to inject the decrypter.
  void configure(@TempDir Path folder) {
    file = folder.resolve("new/schema.json");
    for (EnvironmentMojo goal : List.of(pull, check)) {
      goal.schema = file.toFile();
      goal.environmentId = Server.ENVIRONMENT;
      goal.baseUrl = server.url().toString();
      goal.apiKeyVariable = "A_VARIABLE_THAT_IS_NOT_SET";
      goal.settings = settings;
      goal.decrypter = new DefaultSettingsDecrypter(password -> password);
    }
    serve(TYPES, TAXONOMIES);
  }

  @Test
  void pullSavesEveryPageInOrder() throws Exception {
    server.answer(
        Answer.json("{\"types\":[" + type("video") + "],\"pagination\":{\"next_page\":\"more\"}}"),
        Answer.json(
            schema(type("post", element("topics", "taxonomy"), choice("tone", "wry", "formal")))),
        Answer.json(schema(List.of(), List.of(taxonomy("topics", term("science"), term("art"))))));

    pull.execute();

    assertThat(Files.readString(file))
        .startsWith(
            "{\n  \"types\": [\n    {\n      \"system\": {\n        \"codename\": \"post\",\n")
        .endsWith("}\n")
        .containsSubsequence(
            "tone",
            "formal",
            "wry",
            "\"taxonomy_group\": \"topics\"",
            "video",
            "taxonomies",
            "art",
            "science");
    assertThat(server.requests())
        .allSatisfy(
            request ->
                assertThat(request.headers())
                    .containsKey("x-kc-wait-for-loading-new-content")
                    .doesNotContainKey("authorization"));
  }

  @Test
  void aFileFromTheFirstReleaseOpensWhole() throws Exception {
    Path released = Path.of("src/test/resources/schema-0.1.json");
    Files.createDirectories(file.getParent());

    SchemaFile.write(file, SchemaFile.read(released, warning -> {}));

    assertThat(file).hasSameTextualContentAs(released);
  }

  @Test
  void anotherOrderIsNoChange() throws Exception {
    pull.execute();
    FileTime longAgo = FileTime.fromMillis(86_400_000);
    Files.setLastModifiedTime(file, longAgo);
    serve(
        List.of(
            type("author"),
            type("post", choice("tone", "casual", "formal"), element("title", "text"))),
        List.of(taxonomy("topics", term("art"), term("science", term("physics")))));

    check.execute();
    pull.execute();

    assertThat(Files.getLastModifiedTime(file)).isEqualTo(longAgo);
  }

  @Test
  void checkSaysHowTheEnvironmentDrifted() throws Exception {
    pull.execute();
    serve(
        List.of(
            type(
                "post",
                "Blog\npost",
                List.of(
                    element("title", "rich_text"),
                    choice("tone", "formal", "wry"),
                    element("price", "number"))),
            type("video")),
        List.of(taxonomy("topics", term("science"), term("physics"))));

    assertThatThrownBy(check::execute)
        .isInstanceOf(MojoFailureException.class)
        .hasMessageEndingWith(
            """
        schema.json:
          taxonomy "topics", term "art": removed
          taxonomy "topics", term "physics": parent changed from "science" to "topics"
          type "author": removed
          type "post": name changed from "post" to "Blog\\npost"
          type "post", element "price": added
          type "post", element "title": kind changed from "text" to "rich_text"
          type "post", element "tone", option "casual": removed
          type "post", element "tone", option "wry": added
          type "video": added
        To accept this, run mvn delivery-sdk:pull.""");
  }

  @Test
  void aSavedResponseIsCheckedForItsTypesOnly() throws Exception {
    Files.createDirectories(file.getParent());
    Files.writeString(file, "{\"types\":[" + TYPES.get(0) + "]}");

    assertThatThrownBy(check::execute)
        .hasMessageContaining("type \"author\": added")
        .hasMessageNotContaining("topics");
  }

  @Test
  void aFailedPullKeepsTheFileAndShowsNoKey() throws Exception {
    pull.execute();
    String saved = Files.readString(file);
    var entry = new org.apache.maven.settings.Server();
    entry.setId("cms");
    entry.setPassword(KEY + "\n");
    settings.addServer(entry);
    pull.serverId = "cms";
    server.answer(
        Answer.json(schema()),
        Answer.status(401, Content.error(3, "Key " + KEY + " has expired.")));

    Throwable failure = catchThrowable(pull::execute);

    assertThat(failure).hasMessageContainingAll("401", "server \"cms\"");
    assertThat(getStackTrace(failure)).doesNotContain(KEY);
    assertThat(server.lastRequest().headers()).containsEntry("authorization", "Bearer " + KEY);
    assertThat(file).hasContent(saved);
  }

  @Test
  void aKeyThatIsNeededAndAbsentIsExplained() {
    pull.serverId = "cms";
    check.preview = true;
    check.apiKeyVariable = KEY;

    assertThatThrownBy(pull::execute)
        .hasMessage(
            "There is no API key. The key is the password of server \"cms\" in Maven's settings.");
    assertThatThrownBy(check::fetchSchema)
        .hasMessageContaining("not its value")
        .hasMessageNotContaining(KEY);
    assertThat(server.requests()).isEmpty();
  }

  private void serve(List<String> types, List<String> taxonomies) {
    server.answer(Answer.json(schema(types, taxonomies)));
  }
}
