package dev.deliverysdk.endpoints;

import static dev.deliverysdk.support.Answer.json;
import static dev.deliverysdk.support.Answer.status;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.deliverysdk.DeliveryApiException;
import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.content.ItemSystem;
import dev.deliverysdk.content.Option;
import dev.deliverysdk.query.Page;
import dev.deliverysdk.query.Query;
import dev.deliverysdk.schema.ContentType;
import dev.deliverysdk.schema.ElementDefinition;
import dev.deliverysdk.schema.Language;
import dev.deliverysdk.schema.TaxonomyGroup;
import dev.deliverysdk.schema.TaxonomyTerm;
import dev.deliverysdk.support.Answer;
import dev.deliverysdk.support.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Compares every value read from recorded responses with what a plain JSON tree holds. */
class RecordedSchemaTest {
  @AutoClose private final Server server = new Server();
  private final DeliveryClient client =
      server.client(builder -> builder.retryPolicy(Server.quickRetries().build()));

  @ParameterizedTest
  @ValueSource(strings = {"dotnet/article", "dotnet/coffee", "java/SampleContentType"})
  void type(String file) throws IOException {
    JsonNode json = serve(200, file);

    assertThat(client.fetch(Query.type("any"))).isEqualTo(typeOf(json));
  }

  @ParameterizedTest
  @ValueSource(strings = {"dotnet/types_accessory", "java/SampleContentTypeList"})
  void types(String file) throws IOException {
    JsonNode json = serve(200, file);

    Page<ContentType> page = client.fetch(Query.types());

    assertThat(page.items())
        .isNotEmpty()
        .isEqualTo(each(json.get("types"), RecordedSchemaTest::typeOf));
    assertThat(page.next().isEmpty())
        .isEqualTo(json.at("/pagination/next_page").asText().isEmpty());
  }

  @Test
  void element() throws IOException {
    JsonNode json = serve(200, "java/SampleContentTypeElementResponse");

    assertThat(client.fetch(Query.element("coffee", "processing")))
        .isEqualTo(elementOf(text(json, "codename"), json));
  }

  @ParameterizedTest
  @ValueSource(strings = {"dotnet/taxonomies_personas", "java/SampleTaxonomyGroup"})
  void taxonomy(String file) throws IOException {
    JsonNode json = serve(200, file);

    assertThat(client.fetch(Query.taxonomy("any"))).isEqualTo(groupOf(json));
  }

  @ParameterizedTest
  @ValueSource(strings = {"dotnet/taxonomies_multiple", "java/SampleTaxonomyGroupListingResponse"})
  void taxonomies(String file) throws IOException {
    JsonNode json = serve(200, file);

    assertThat(client.stream(Query.taxonomies()).toList())
        .isNotEmpty()
        .isEqualTo(each(json.get("taxonomies"), RecordedSchemaTest::groupOf));
  }

  @Test
  void languages() throws IOException {
    JsonNode json = serve(200, "dotnet/languages");

    List<Language> languages = client.stream(Query.languages()).toList();

    assertThat(languages)
        .isEqualTo(
            json.findValues("system").stream()
                .map(
                    system ->
                        new Language(
                            text(system, "id"), text(system, "name"), text(system, "codename")))
                .toList());
    assertThat(languages).map(Language::isDefault).containsExactly(true, false, false);
  }

  @ParameterizedTest
  @ValueSource(strings = {"dotnet/used_in", "dotnet/used_in_batch_1", "dotnet/used_in_batch_2"})
  void usedIn(String file) throws IOException {
    JsonNode json = serve(200, file);

    assertThat(client.stream(Query.itemUsedIn("any")).toList())
        .isNotEmpty()
        .isEqualTo(json.findValues("system").stream().map(RecordedSchemaTest::systemOf).toList());
  }

  @Test
  void error() throws IOException {
    JsonNode json = serve(404, "java/SampleKontentError");

    assertThatThrownBy(() -> client.fetch(Query.item("any")))
        .hasMessageContaining(text(json, "message"))
        .isInstanceOfSatisfying(
            DeliveryApiException.class,
            error -> {
              assertThat(error.errorCode()).hasValue(json.get("error_code").asInt());
              assertThat(error.requestId()).contains(text(json, "request_id"));
            });
  }

  private JsonNode serve(int status, String file) throws IOException {
    String folder = System.getProperty("recorded.dir", "");
    assumeTrue(!folder.isEmpty(), "recorded.dir is not set");
    byte[] body = Files.readAllBytes(Path.of(folder, file + ".json"));
    server.answer(Answer.bytes(status, body));
    return new ObjectMapper().readTree(body);
  }

  private static ContentType typeOf(JsonNode json) {
    Map<String, ElementDefinition> elements = new LinkedHashMap<>();
    json.get("elements")
        .forEachEntry((codename, element) -> elements.put(codename, elementOf(codename, element)));
    ItemSystem system = systemOf(json.get("system"));
    return new ContentType(
        system.id(), system.name(), system.codename(), system.lastModified(), elements);
  }

  private static ElementDefinition elementOf(String codename, JsonNode json) {
    return new ElementDefinition(
        text(json, "name"),
        codename,
        text(json, "type"),
        each(
            json.path("options"),
            option -> new Option(text(option, "name"), text(option, "codename"))),
        Optional.ofNullable(text(json, "taxonomy_group")));
  }

  private static TaxonomyGroup groupOf(JsonNode json) {
    ItemSystem system = systemOf(json.get("system"));
    return new TaxonomyGroup(
        system.id(), system.name(), system.codename(), system.lastModified(), termsOf(json));
  }

  private static List<TaxonomyTerm> termsOf(JsonNode json) {
    return each(
        json.get("terms"),
        term -> new TaxonomyTerm(text(term, "name"), text(term, "codename"), termsOf(term)));
  }

  private static ItemSystem systemOf(JsonNode json) {
    return new ItemSystem(
        text(json, "id"),
        text(json, "name"),
        text(json, "codename"),
        text(json, "language"),
        text(json, "type"),
        text(json, "collection"),
        Instant.parse(text(json, "last_modified")),
        Optional.ofNullable(text(json, "workflow")),
        Optional.ofNullable(text(json, "workflow_step")));
  }

  private static <T> List<T> each(JsonNode array, Function<JsonNode, T> reader) {
    return array.valueStream().map(reader).toList();
  }

  private static String text(JsonNode json, String key) {
    return json.path(key).textValue();
  }
}
