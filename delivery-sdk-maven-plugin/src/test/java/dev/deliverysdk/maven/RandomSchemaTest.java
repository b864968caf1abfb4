package dev.deliverysdk.maven;

import static dev.deliverysdk.maven.Schemas.element;
import static dev.deliverysdk.maven.Schemas.schema;
import static dev.deliverysdk.maven.Schemas.taxonomy;
import static dev.deliverysdk.maven.Schemas.term;
import static dev.deliverysdk.maven.Schemas.type;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.query.Query;
import dev.deliverysdk.support.Answer;
import dev.deliverysdk.support.Content;
import dev.deliverysdk.support.Server;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;

class RandomSchemaTest {
  /** An element's kind, its value in JSON, and a part of what its component then prints. */
  record Kind(String type, String json, String printed) {}

  record RandomElement(String codename, String name, Kind kind, Set<String> options) {
    String definition() {
      return element(
          codename,
          kind.type(),
          name,
          options.stream().map(option -> term(option, name, List.of())).toList());
    }
  }

  record RandomType(String codename, String name, List<RandomElement> elements) {
    String item(String itemCodename) {
      return Content.item(
          codename,
          itemCodename,
          elements.stream()
              .map(
                  each ->
                      Content.element(
                          each.codename(),
                          each.kind().type(),
                          each.kind().json().replace("#", each.codename())))
              .toArray(String[]::new));
    }
  }

  private static final List<Kind> KINDS =
      List.of(
          new Kind("text", "\"t:#:\"", "t:#:"),
          new Kind("url_slug", "\"u:#:\"", "u:#:"),
          new Kind("custom", "\"c:#:\"", "c:#:"),
          new Kind("rich_text", "\"<p>#</p>\"", "<p>#</p>"),
          new Kind("number", "1234567890.0123456789", "1234567890.0123456789"),
          new Kind("number", "null", "null"),
          new Kind("date_time", "\"2026-05-01T10:30:00Z\"", "2026-05-01T10:30:00Z"),
          new Kind("date_time", "null", "null"),
          new Kind("multiple_choice", "[{\"codename\":\"#\"}]", "Option[name=, codename=#]"),
          new Kind("taxonomy", "[{\"codename\":\"#\"}]", "Term[name=, codename=#]"),
          new Kind("asset", "[{\"name\":\"#.png\"}]", "#.png"),
          new Kind("modular_content", "[\"linked\"]", "linked"),
          new Kind("hologram", "{\"beam\":\"#\"}", "\"beam\":\"#\""));

  @Property(tries = 12, seed = "20270102", shrinking = ShrinkingMode.OFF)
  void theOutputCompilesAndMapsMatchingItems(@ForAll("schemas") List<RandomType> types)
      throws Exception {
    Path folder = Files.createTempDirectory(Path.of("target"), "random-schema");
    Project project = new Project(folder);
    project.generate(
        schema(
            types.stream()
                .map(
                    each ->
                        type(
                            each.codename(),
                            each.name(),
                            each.elements().stream().map(RandomElement::definition).toList()))
                .toList(),
            types.stream()
                .map(
                    each ->
                        taxonomy(
                            each.codename(),
                            each.elements().stream()
                                .map(element -> term(element.codename(), element.name(), List.of()))
                                .toArray(String[]::new)))
                .toList()));
    Map<String, Class<?>> models = project.models();

    assertThat(project.files().keySet())
        .map(name -> name.toLowerCase(Locale.ROOT))
        .doesNotHaveDuplicates();
    try (Server server = new Server()) {
      DeliveryClient client =
          server.client(builder -> builder.models(models.values()).strictModels(true));
      for (RandomType type : types) {
        server.answer(Answer.json(Content.single(type.item("asked"), types.get(0).item("linked"))));

        Object item = client.fetch(Query.item("asked", Object.class));

        assertThat(item).isInstanceOf(models.get(type.codename()));
        Map<String, Object> values = Project.valuesOf(item);
        assertThat(values).hasSameSizeAs(type.elements());
        for (RandomElement element : type.elements()) {
          assertThat(String.valueOf(values.get(element.codename())))
              .contains(element.kind().printed().replace("#", element.codename()));
        }
      }
    }
  }

  /** What makes names stable: no codename can ever take another's. */
  @Test
  void noTwoCodenamesShareAName() {
    List<String> parts = List.of("", "_", "a", "1", "class", "list", "model", "field");
    Set<String> codenames = Set.of("");
    for (int length = 0; length < 5; length++) {
      codenames =
          codenames.stream().flatMap(start -> parts.stream().map(start::concat)).collect(toSet());
    }
    List<String> valid =
        codenames.stream().filter(codename -> codename.matches("[a-z_].*")).toList();

    assertDistinctNames(valid.stream().map(Names::type).toList());
    assertDistinctNames(
        valid.stream()
            .flatMap(codename -> Stream.of(Names.component(codename), Names.field(codename)))
            .toList());
  }

  @Provide
  Arbitrary<List<RandomType>> schemas() {
    Arbitrary<RandomElement> elements =
        Combinators.combine(
                codenames(), displayNames(), Arbitraries.of(KINDS), codenames().set().ofMaxSize(4))
            .as(RandomElement::new);
    return Combinators.combine(
            codenames(),
            displayNames(),
            elements.list().ofMaxSize(20).uniqueElements(RandomElement::codename))
        .as(RandomType::new)
        .list()
        .ofMinSize(4)
        .ofMaxSize(12)
        .uniqueElements(RandomType::codename);
  }

  private static Arbitrary<String> codenames() {
    Arbitrary<String> words =
        Arbitraries.of(
            ("class new int null true enum record var yield sealed permits hash_code to_string get_class wait equals "
                    + "system string object list field term terms option options asset element instant nullable codename "
                    + "content_model models model all shop content java dev override deprecated a b ab _ _1 _2nd")
                .split(" ", -1));
    return Arbitraries.oneOf(
        words,
        Combinators.combine(words, Arbitraries.of("", "_", "__"), words)
            .as((first, joint, second) -> first + joint + second));
  }

  private static Arbitrary<String> displayNames() {
    return Arbitraries.oneOf(
            Arbitraries.of(
                "*/",
                "/*",
                "\\u000a",
                "\\u",
                "$T",
                "$",
                "@deprecated",
                "{@code",
                "<p",
                "&x;",
                "\n",
                "\r",
                "😀",
                "\"",
                "%s"),
            Arbitraries.strings().ofMaxLength(5))
        .list()
        .ofMaxSize(4)
        .map(parts -> String.join("", parts));
  }

  private static void assertDistinctNames(List<String> names) {
    Set<String> seen = new HashSet<>();
    assertThat(names.stream().filter(name -> !seen.add(name) || !SourceVersion.isName(name)))
        .isEmpty();
  }
}
