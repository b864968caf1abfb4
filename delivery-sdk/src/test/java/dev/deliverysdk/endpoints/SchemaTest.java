package dev.deliverysdk.endpoints;

import static dev.deliverysdk.support.Answer.json;
import static dev.deliverysdk.support.Answer.status;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deliverysdk.DeliveryApiException;
import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.DeliveryMappingException;
import dev.deliverysdk.content.ItemSystem;
import dev.deliverysdk.content.Option;
import dev.deliverysdk.query.Field;
import dev.deliverysdk.query.Query;
import dev.deliverysdk.schema.ContentType;
import dev.deliverysdk.schema.ElementDefinition;
import dev.deliverysdk.schema.Language;
import dev.deliverysdk.schema.TaxonomyGroup;
import dev.deliverysdk.schema.TaxonomyTerm;
import dev.deliverysdk.support.Answer;
import dev.deliverysdk.support.Content;
import dev.deliverysdk.support.Server;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class SchemaTest {
  private static final String BASE = "/" + Server.ENVIRONMENT;
  private static final String TONE =
      "{\"options\":[{\"codename\":\"formal\",\"name\":\"Formal\",\"new\":{}}],\"type\":\"multiple_choice\",\"name\":\"Tone\"}";

  @AutoClose private final Server server = new Server();
  private final DeliveryClient client =
      server.client(builder -> builder.retryPolicy(Server.quickRetries().build()));

  @Test
  void aTypeKeepsItsElementsInOrderWhateverTheirKind() {
    server.answer(
        json(
            """
        {"elements":{"tone":%s,"topics":{"type":"taxonomy","name":"Topics","taxonomy_group":"themes"},
          "ghost":{"type":"hologram","name":"Ghost","beams":[{}]}},"new":[1],%s}"""
                .formatted(TONE, system("post"))));

    ContentType type = client.fetch(Query.type("post").elements("tone", "topics", "ghost"));

    assertThat(type.lastModified()).isEqualTo("2026-02-03T09:15:27.4410293Z");
    assertThat(type.elements().values())
        .containsExactly(
            new ElementDefinition(
                "Tone",
                "tone",
                "multiple_choice",
                List.of(new Option("Formal", "formal")),
                Optional.empty()),
            new ElementDefinition("Topics", "topics", "taxonomy", List.of(), Optional.of("themes")),
            new ElementDefinition("Ghost", "ghost", "hologram", List.of(), Optional.empty()));
    assertThat(type.element("absent")).isEmpty();
    assertThat(server.lastRequest().target())
        .isEqualTo(BASE + "/types/post?elements=tone%2Ctopics%2Cghost");
  }

  @Test
  void bothCodenamesOfAnElementStayInTheirOwnSegment() {
    server.answer(json(TONE));

    assertThat(client.fetch(Query.element("a/{}", "b?c")).codename()).isEqualTo("b?c");
    assertThat(server.lastRequest().target()).isEqualTo(BASE + "/types/a%2F%7B%7D/elements/b%3Fc");
  }

  @Test
  void onlyItsOwnErrorCodeMakesADefinitionMissing() {
    server.answer(notFound(101), notFound(102), notFound(101), notFound(104), notFound(1));

    assertThat(client.fetch(Query.type("a").optional())).isEmpty();
    assertThat(client.fetch(Query.element("a", "b").optional())).isEmpty();
    assertThat(client.fetch(Query.element("a", "b").optional())).isEmpty();
    assertThat(client.fetch(Query.taxonomy("a").optional())).isEmpty();
    assertThatThrownBy(() -> client.fetch(Query.element("a", "b").optional()))
        .isInstanceOf(DeliveryApiException.class);
  }

  @Test
  void aTaxonomyCanBeWalkedAndSearched() {
    server.answer(
        json(
            """
        {%s,"terms":[{"codename":"science","terms":[{"codename":"physics","terms":[{"codename":"optics"}]},
          {"codename":"biology","terms":null}]},{"name":"Art","codename":"art","terms":[]}]}"""
                .formatted(system("topics"))));

    TaxonomyGroup topics = client.fetch(Query.taxonomy("topics"));

    assertThat(server.lastRequest().target()).isEqualTo(BASE + "/taxonomies/topics");
    assertThat(topics.descendants().map(TaxonomyTerm::codename))
        .containsExactly("science", "physics", "optics", "biology", "art");
    assertThat(topics.find("art")).contains(new TaxonomyTerm("Art", "art", List.of()));
    assertThat(topics.find("physics").orElseThrow().branchCodenames())
        .containsExactly("physics", "optics");
    assertThat(topics.pathTo("optics"))
        .map(TaxonomyTerm::codename)
        .containsExactly("science", "physics", "optics");
    assertThat(topics.find("topics")).isEmpty();
    assertThat(topics.pathTo("absent")).isEmpty();
  }

  @Test
  void listingsStreamByPosition() {
    server.answer(
        Answer.depending(
            request -> {
              int skip = Integer.parseInt(request.parameter("skip").orElse("0"));
              return json(
                  "{\"pagination\":{\"next_page\":\"%s\"},\"%s\":[{%s}]}"
                      .formatted(
                          skip < 1 ? "more" : "",
                          request.path().substring(BASE.length() + 1),
                          system("n" + skip)));
            }));

    assertThat(client.stream(Query.types().pageSize(1)).map(ContentType::codename))
        .containsExactly("n0", "n1");
    assertThat(client.stream(Query.taxonomies().pageSize(1)).map(TaxonomyGroup::codename))
        .containsExactly("n0", "n1");
    assertThat(
            client.stream(
                    Query.languages()
                        .where(Field.CODENAME.neq("pt-BR"))
                        .orderBy(Field.NAME.desc())
                        .pageSize(1))
                .map(Language::codename))
        .containsExactly("n0", "n1");
    assertThat(server.lastRequest().parameters())
        .containsExactly(
            "system.codename[neq]=pt-BR", "order=system.name[desc]", "skip=1", "limit=1");
  }

  @Test
  void usedInFollowsTokensPastAnEmptyPage() {
    server.answer(
        json("{\"items\":[]}", "X-Continuation: more"),
        json("{\"items\":[{\"system\":{\"codename\":\"home\",\"type\":null,\"workflow\":null}}]}"));

    assertThat(
            client.stream(Query.itemUsedIn("ada").where(Field.LANGUAGE.in("en", "de")))
                .map(ItemSystem::codename))
        .containsExactly("home");
    assertThat(server.lastRequest().target())
        .isEqualTo(BASE + "/items/ada/used-in?system.language%5Bin%5D=en%2Cde");
    assertThat(server.lastRequest().headers()).containsEntry("x-continuation", "more");

    assertThat(client.fetch(Query.assetUsedIn("logo").first())).isPresent();
    assertThat(server.lastRequest().target()).isEqualTo(BASE + "/assets/logo/used-in");
  }

  @Test
  void aFieldThatTheEndpointLacksIsRefused() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Query.itemUsedIn("a").where(Field.text("title").eq("x")))
        .withMessageContaining("no field elements.title")
        .withMessageContaining("system.type");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Query.languages().where(Field.TYPE.eq("x")));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Query.languages().orderBy(Field.LAST_MODIFIED.asc()));
  }

  @Test
  void aReplyOfAnotherShapeIsNotAnEmptyResult() {
    server.answer(json("{\"status\":\"ok\"}"));

    for (Query<?> query :
        List.of(
            Query.types(),
            Query.type("a"),
            Query.element("a", "b"),
            Query.taxonomies(),
            Query.taxonomy("a"),
            Query.languages(),
            Query.itemUsedIn("a"))) {
      assertThatThrownBy(() -> client.fetch(query)).isInstanceOf(DeliveryMappingException.class);
    }
  }

  @Test
  void queriesAreValues() {
    assertThat(Query.types().limit(2))
        .isEqualTo(Query.types().limit(2))
        .isNotEqualTo(Query.types());
    assertThat(Query.type("a").rawJson())
        .isEqualTo(Query.type("a").rawJson())
        .isNotEqualTo(Query.type("b").rawJson());
  }

  private static Answer notFound(int code) {
    return status(404, Content.error(code, "Not found."));
  }

  private static String system(String codename) {
    return "\"system\":{\"id\":\"id\",\"name\":\"Name\",\"codename\":\"%s\",\"last_modified\":\"2026-02-03T09:15:27.4410293Z\"}"
        .formatted(codename);
  }
}
