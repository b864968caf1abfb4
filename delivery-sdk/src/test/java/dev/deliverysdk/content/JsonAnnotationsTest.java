package dev.deliverysdk.content;

import static dev.deliverysdk.content.Graphs.story;
import static dev.deliverysdk.content.Mappers.expected;
import static dev.deliverysdk.support.Content.item;
import static dev.deliverysdk.support.Content.links;
import static dev.deliverysdk.support.Content.richText;
import static dev.deliverysdk.support.Content.single;
import static dev.deliverysdk.support.Content.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonIncludeProperties;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonTypeName;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.annotation.JsonView;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.SerializationConfig;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.BeanPropertyWriter;
import com.fasterxml.jackson.databind.ser.BeanSerializerModifier;
import dev.deliverysdk.query.Page;
import dev.deliverysdk.query.SavedResponse;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Fetched links obey the application's Jackson annotations, as any other value does. */
class JsonAnnotationsTest {
  @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "is")
  sealed interface Block permits Card {}

  @JsonTypeName("card")
  record Card(@JsonProperty("heading") String title) implements Block {}

  @JsonInclude(JsonInclude.Include.NON_EMPTY)
  record Home(List<Block> blocks, List<Block> gone, RichText intro) {}

  @ParameterizedTest
  @EnumSource
  void theApplicationsOwnAnnotationsHold(Mappers mapper) {
    String home =
        item("home", "h", links("blocks", "c"), links("gone", "x"), richText("intro", "<p></p>"));
    String json = single(home, item("card", "c", text("title", "Hello")));

    assertThat(mapper.tree(SavedResponse.of(json).item(Home.class)))
        .isEqualTo(expected("{'blocks':[{'is':'card','heading':'Hello'}]}"));
  }

  @ParameterizedTest
  @EnumSource
  void theItemsOfAPageHaveTheirTypeIds(Mappers mapper) {
    Page<Block> page = Page.of(List.of(new Card("Hello")));

    assertThat(mapper.tree(page).get("items"))
        .isEqualTo(
            mapper.tree(
                SavedResponse.of(single(item("card", "c", text("title", "Hello"))))
                    .items(Block.class)))
        .isEqualTo(expected("[{'is':'card','heading':'Hello'}]"));
  }

  record Person(String name, String email) {
    @Override
    public String toString() {
      return name;
    }
  }

  record Credits(
      @JsonIgnoreProperties("email") List<Person> authors,
      @JsonIncludeProperties("name") List<Person> editors,
      @JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME) List<Person> typed,
      @com.fasterxml.jackson.databind.annotation.JsonSerialize(
              contentUsing = com.fasterxml.jackson.databind.ser.std.ToStringSerializer.class)
          @tools.jackson.databind.annotation.JsonSerialize(
              contentUsing = tools.jackson.databind.ser.std.ToStringSerializer.class)
          List<Person> names,
      List<Person> whole) {}

  @ParameterizedTest
  @EnumSource
  void annotationsOnAListApplyToItsItemsAsInAnyOtherList(Mappers mapper) {
    String[] lists =
        Stream.of("authors", "editors", "typed", "names", "whole")
            .map(element -> links(element, "ada"))
            .toArray(String[]::new);
    String ada = item("person", "ada", text("name", "Ada"), text("email", "ada@example.com"));
    Credits fetched =
        SavedResponse.of(single(item("credits", "c", lists), ada)).item(Credits.class);
    List<Person> plain = List.copyOf(fetched.whole());

    assertThat(mapper.tree(fetched).get("authors")).isEqualTo(expected("[{'name':'Ada'}]"));
    assertThat(mapper.tree(fetched))
        .isEqualTo(mapper.tree(new Credits(plain, plain, plain, plain, plain)));
  }

  static final class ToName2
      extends com.fasterxml.jackson.databind.util.StdConverter<Person, String> {
    @Override
    public String convert(Person person) {
      return person.name();
    }
  }

  static final class ToName3 extends tools.jackson.databind.util.StdConverter<Person, String> {
    @Override
    public String convert(Person person) {
      return person.name();
    }
  }

  interface Public {}

  interface Staff {}

  record Byline(
      @com.fasterxml.jackson.databind.annotation.JsonSerialize(converter = ToName2.class)
          @tools.jackson.databind.annotation.JsonSerialize(converter = ToName3.class)
          @JsonView(Public.class)
          Person author,
      @JsonView(Staff.class) Person editor) {}

  @ParameterizedTest
  @EnumSource
  void whatTheApplicationHidesOfASingleLinkStaysHidden(Mappers mapper) throws Exception {
    String ada = item("person", "ada", text("name", "Ada"), text("email", "ada@example.com"));
    String byline = item("byline", "b", links("author", "ada"), links("editor", "ada"));
    List<Byline> bylines = SavedResponse.of(single(byline, ada)).items(Byline.class);

    assertThat(mapper.tree(bylines).at("/0/author")).isEqualTo(expected("'Ada'"));
    assertThat(Mappers.TWO.writerWithView(Public.class).writeValueAsString(bylines))
        .isEqualTo(Mappers.THREE.writerWithView(Public.class).writeValueAsString(bylines))
        .isEqualTo("[{\"author\":\"Ada\"}]");
  }

  record Kept(@JsonTypeInfo(use = JsonTypeInfo.Id.CLASS) Object value) {}

  @ParameterizedTest
  @EnumSource
  void aJsonStoreIsToldToUseJavaSerialization(Mappers mapper) {
    ContentItem item = SavedResponse.of(single(story("a"))).item();

    assertThatThrownBy(() -> mapper.write(new Kept(item)))
        .hasMessageContaining("use Java serialization");
  }

  @ParameterizedTest
  @EnumSource
  void aJsonStoreTakesAListingWithoutLinksAsAnyList(Mappers mapper) {
    List<Card> cards =
        SavedResponse.of(single(item("card", "c", text("title", "C")))).items(Card.class);

    assertThat(mapper.write(new Kept(cards))).isEqualTo(mapper.write(new Kept(List.copyOf(cards))));
  }

  static final class Count extends ArrayList<Person> {
    private static final long serialVersionUID = 1L;

    @JsonValue
    int count() {
      return size();
    }
  }

  @Codename("team")
  record Teaser(@JsonIgnore List<Person> guests) {
    @JsonProperty
    Collection<Person> count() {
      Count count = new Count();
      count.addAll(guests);
      return count;
    }
  }

  @ParameterizedTest
  @EnumSource
  void aCollectionOfTheApplicationsOwnKeepsItsJson(Mappers mapper) {
    String team = item("team", "t", links("guests", "ada"));
    String ada = item("person", "ada", text("name", "Ada"), text("email", "ada@example.com"));

    assertThat(mapper.tree(SavedResponse.of(single(team, team, ada)).items(Teaser.class)))
        .isEqualTo(expected("[{'count':1}]"));
  }

  record Flash(@JsonIgnore Queue<String> messages) {
    @JsonProperty
    Optional<String> next() {
      return Optional.ofNullable(messages.poll());
    }
  }

  @ParameterizedTest
  @EnumSource
  void aGetterOfAnyOtherClassIsCalledOnce(Mappers mapper) {
    assertThat(mapper.tree(new Flash(new ArrayDeque<>(List.of("Saved")))))
        .isEqualTo(expected("{'next':'Saved'}"));
  }

  @Test
  void anotherModuleMayGiveAnUnmodifiableListOfProperties() throws Exception {
    SimpleModule hiding =
        new SimpleModule("hiding")
            .setSerializerModifier(
                new BeanSerializerModifier() {
                  private static final long serialVersionUID = 1L;

                  @Override
                  public List<BeanPropertyWriter> changeProperties(
                      SerializationConfig config,
                      BeanDescription bean,
                      List<BeanPropertyWriter> all) {
                    return all.stream()
                        .filter(property -> !property.getName().equals("email"))
                        .toList();
                  }
                });

    assertThat(
            Mappers.TWO_WITH_MODULES
                .copy()
                .registerModule(hiding)
                .writeValueAsString(new Person("Ada", "ada@example.com")))
        .isEqualTo("{\"name\":\"Ada\"}");
  }

  interface Named {
    @JsonProperty
    String name();
  }

  @Codename("person")
  record Member(String name, String email) implements Named {}

  static final class HidesAll {
    @Override
    public boolean equals(Object other) {
      return true;
    }

    @Override
    public int hashCode() {
      return 0;
    }
  }

  record Team(
      @com.fasterxml.jackson.databind.annotation.JsonSerialize(as = Named.class)
          @tools.jackson.databind.annotation.JsonSerialize(as = Named.class)
          Member lead,
      @com.fasterxml.jackson.databind.annotation.JsonSerialize(contentAs = Named.class)
          @tools.jackson.databind.annotation.JsonSerialize(contentAs = Named.class)
          List<Member> members,
      @com.fasterxml.jackson.databind.annotation.JsonSerialize(contentConverter = ToName2.class)
          @tools.jackson.databind.annotation.JsonSerialize(contentConverter = ToName3.class)
          List<Person> guests,
      @JsonInclude(value = JsonInclude.Include.CUSTOM, valueFilter = HidesAll.class)
          Member coach) {}

  @ParameterizedTest
  @EnumSource
  void whatTheApplicationHidesByATypeAConverterOrAFilterStaysHidden(Mappers mapper) {
    String ada = item("person", "ada", text("name", "Ada"), text("email", "ada@example.com"));
    String[] elements =
        Stream.of("lead", "members", "guests", "coach")
            .map(name -> links(name, "ada"))
            .toArray(String[]::new);
    List<Team> teams = SavedResponse.of(single(item("team", "t", elements), ada)).items(Team.class);

    assertThat(mapper.tree(teams.get(0)))
        .isEqualTo(mapper.tree(teams).get(0))
        .isEqualTo(expected("{'lead':{'name':'Ada'},'members':[{'name':'Ada'}],'guests':['Ada']}"));
  }
}
