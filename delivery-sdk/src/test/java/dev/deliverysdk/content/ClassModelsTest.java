package dev.deliverysdk.content;

import static dev.deliverysdk.support.Content.element;
import static dev.deliverysdk.support.Content.item;
import static dev.deliverysdk.support.Content.links;
import static dev.deliverysdk.support.Content.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.DeliveryMappingException;
import dev.deliverysdk.cache.DeliveryCache;
import dev.deliverysdk.query.Query;
import dev.deliverysdk.support.Answer;
import dev.deliverysdk.support.Content;
import dev.deliverysdk.support.Logs;
import dev.deliverysdk.support.Server;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Models that are not records. Lombok's and Kotlin's are checked by .ci/checks/model-classes. */
@SuppressWarnings({"UnusedMethod", "UnusedVariable", "EffectivelyPrivate"}) // Mapping uses them.
class ClassModelsTest {
  private static final String ADA =
      item(
          "person",
          "ada",
          text("first", " Ada "),
          text("last", "Byron"),
          text("bio", ""),
          element("age", "number", "36"),
          links("friends", "ada"));

  @AutoClose private final Server server = new Server();
  @AutoClose private final Logs logs = new Logs("dev.deliverysdk.mapping");

  abstract static class Base {
    private ItemSystem system;

    public ItemSystem getSystem() {
      return system;
    }

    public void setSystem(ItemSystem system) {
      this.system = system;
    }
  }

  public static class Person extends Base {
    private String mFirst;

    @Codename("last")
    private String surname;

    private String about;
    int age;
    private List<Person> friends;
    private transient boolean selected;
    private int ownCounter;
    private final List<String> ownNotes = new ArrayList<>();

    public Person setFirst(String first) {
      mFirst = first.strip();
      return this;
    }

    @Codename("bio")
    public String getAbout() {
      return about;
    }

    public void setFriends(List<Person> friends) {
      this.friends = friends;
    }

    public void setFriends(Person friend) {
      this.friends = List.of(friend);
    }

    public void setSelected(boolean selected) {
      this.selected = selected;
    }

    public void setup(String other) {
      throw new AssertionError(other);
    }
  }

  @Test
  void aBeanIsFilledThroughItsSettersAndFields() {
    Person ada = fetch(Person.class);

    assertThat(List.of(ada.getSystem().codename(), ada.mFirst, ada.surname, ada.about, ada.age))
        .containsExactly("ada", "Ada", "Byron", "", 36);
    assertThat(ada.friends.get(0).friends.get(0)).isSameAs(ada.friends.get(0));
    assertThat(logs.lines()).isEmpty();
    server.client().fetch(Query.item("ada", Person.class).onlyModelElements());
    assertThat(server.lastRequest().parameter("elements")).contains("age,bio,first,friends,last");
  }

  @Codename("person")
  static final class Immutable {
    private final String first;
    private final String last;
    private final long age;
    private final List<String> friends;
    private String bio;

    Immutable() {
      this(0, "", "", List.of());
    }

    Immutable(long age, String last, String first, List<String> friends) {
      this.first = first.strip();
      this.last = last;
      this.age = age;
      this.friends = new ArrayList<>(friends);
    }

    void setBio(String bio) {
      this.bio = bio;
    }
  }

  @Test
  void theLongestConstructorFillsFinalFieldsAndSettersTheRest() {
    Immutable ada = fetch(Immutable.class);

    assertThat(List.of(ada.first, ada.last, ada.age, ada.friends, ada.bio))
        .containsExactly("Ada", "Byron", 36L, List.of("ada"), "");
  }

  @Test
  void aConstructorNeedsNeitherParameterNamesNorTheOrderOfTheFields(@TempDir Path folder)
      throws Exception {
    Path source =
        Files.writeString(
            folder.resolve("Person.java"),
            """
            import java.util.*;
            class Person {
              final String first, last, initial, bio;
              final double age;
              final List<String> friends;
              Person(double a, String b, List<String> c, String d, String e) {
                initial = b.substring(0, 1).trim();
                age = a; last = b; friends = new ArrayList<>(c); bio = e; first = d.strip();
              }
              public String toString() { return List.of(first, last, initial, bio, age, friends) + ""; }
            }
            class Unclear {
              final String first, last;
              Unclear(String a, String b) { first = b + "!"; last = a + "?"; }
            }""");
    ToolProvider javac = ToolProvider.findFirst("javac").orElseThrow();
    assertThat(javac.run(System.out, System.err, "-g:none", "-proc:none", source.toString()))
        .isZero();

    try (URLClassLoader loader = new URLClassLoader(new URL[] {folder.toUri().toURL()})) {
      assertThat(fetch(loader.loadClass("Person"))).hasToString("[Ada, Byron, B, , 36.0, [ada]]");
      assertThatIllegalArgumentException()
          .isThrownBy(() -> Query.items(loader.loadClass("Unclear")))
          .withMessageContaining("Compile with -parameters");
    }
  }

  static final class TwoConstructors {
    final String first;

    TwoConstructors(String first) {
      this.first = first;
    }

    TwoConstructors(RichText first) {
      this.first = first.html();
    }
  }

  static class TwoNames {
    @Codename("a")
    String first;

    @Codename("b")
    String getFirst() {
      return first;
    }
  }

  static class TwoSetters {
    void setFirst(String first) {}

    void setFirst(RichText first) {}
  }

  static class NeverSet {
    @Codename("first")
    final String first = "";
  }

  static class Closed {
    private String first;
  }

  static class Flagged {
    boolean selected;
  }

  @Test
  void whatIsAmbiguousIsRefusedBeforeAnyRequest() {
    Map.of(
            TwoConstructors.class, "two constructors",
            TwoNames.class, "TwoNames.first is named both",
            TwoSetters.class, "TwoSetters.setFirst is overloaded",
            NeverSet.class, "NeverSet.first is final",
            Closed.class, "no field that can be filled",
            Flagged.class, "make its field transient")
        .forEach(
            (type, message) ->
                assertThatIllegalArgumentException()
                    .isThrownBy(() -> Query.items(type))
                    .withMessageContaining(message));
  }

  @Codename("person")
  static class Picky {
    void setLast(String last) {
      throw new IllegalStateException("Not " + last);
    }
  }

  @Test
  void aSettersOwnCheckBecomesAMappingError() {
    assertThatThrownBy(() -> fetch(Picky.class))
        .isInstanceOf(DeliveryMappingException.class)
        .hasRootCauseMessage("Not Byron");
  }

  @Codename("person")
  record Holder(List<Base> friends) {}

  @Test
  void noCallerSeesWhatAnotherDidToACachedBean() {
    server.answer(Answer.json(Content.single(ADA, ADA)));
    DeliveryClient client =
        server.client(b -> b.models(Person.class).cache(DeliveryCache.builder().build()));

    for (int caller = 0; caller < 3; caller++) {
      for (Person ada :
          List.of(
              client.fetch(Query.item("ada", Person.class)),
              (Person) client.fetch(Query.item("ada", Holder.class)).friends().get(0),
              client.fetch(Query.item("ada")).as(Person.class).friends.get(0))) {
        assertThat(ada.age++).isEqualTo(36);
      }
    }
    assertThat(server.requests()).hasSize(3);
    assertThat(client.fetch(Query.item("ada"))).isSameAs(client.fetch(Query.item("ada")));
  }

  private <T> T fetch(Class<T> model) {
    server.answer(Answer.json(Content.single(ADA, ADA)));
    return server.client().fetch(Query.item("ada", model));
  }
}
