package dev.deliverysdk.content;

import static dev.deliverysdk.content.Graphs.story;
import static dev.deliverysdk.content.Graphs.titled;
import static dev.deliverysdk.support.Content.item;
import static dev.deliverysdk.support.Content.links;
import static dev.deliverysdk.support.Content.richText;
import static dev.deliverysdk.support.Content.single;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deliverysdk.content.Graphs.A;
import dev.deliverysdk.content.Graphs.Book;
import dev.deliverysdk.content.Graphs.Counted;
import dev.deliverysdk.content.Graphs.Story;
import dev.deliverysdk.content.Graphs.StoryBean;
import dev.deliverysdk.query.SavedResponse;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EqualityTest {
  @Test
  void aFetchedRecordEqualsAHandBuiltOneAndHashesAlike() {
    Story fetched = read(single(story("a", "b", "c"), story("b", "c"), story("c")), Story.class);
    Story c = new Story("c", List.of());
    Story built = new Story("a", List.of(new Story("b", List.of(c)), c));

    assertThat(fetched).isEqualTo(built).hasSameHashCodeAs(built);
    assertThat(built).isEqualTo(fetched);
    assertThat(fetched).isNotEqualTo(new Story("a", List.of(new Story("b", List.of()), c)));
  }

  @ParameterizedTest
  @ValueSource(classes = {Story.class, StoryBean.class, ContentItem.class})
  void anEditBehindLinksAndCyclesMakesTheParentsDiffer(Class<?> model) {
    String a = story("a", "b");
    String b = story("b", "a", "c");
    Object before = read(single(a, a, b, story("c", "b")), model);

    assertThat(read(single(a, a, b, story("c", "b")), model))
        .isEqualTo(before)
        .hasSameHashCodeAs(before);
    assertThat(read(single(a, a, b, titled("c", "Edited", "b")), model)).isNotEqualTo(before);
    assertThat(read(single(a, a, b), model)).as("c is unpublished").isNotEqualTo(before);
  }

  @Test
  void anEditOfAnEmbeddedItemMakesTheRichTextDiffer() {
    String page = item("page", "p", richText("body", "<p>Hello</p>", "a"));
    RichText before = read(single(page, story("a")), ContentItem.class).richText("body");

    assertThat(read(single(page, story("a")), ContentItem.class).richText("body"))
        .isEqualTo(before)
        .isNotEqualTo(read(single(page, titled("a", "New")), ContentItem.class).richText("body"));
  }

  @Test
  void linksThatWereNotDeliveredCountOnBothSides() {
    List<Story> toB = read(single(story("a", "b")), Story.class).related();

    assertThat(toB.equals(read(single(story("a", "c")), Story.class).related())).isFalse();
    assertThat(toB.equals(LinkedItems.empty())).isFalse();
    assertThat(LinkedItems.empty().equals(toB)).isFalse();
    assertThat(LinkedItems.of(List.of(), List.of("b"), List.of("b")).equals(toB)).isTrue();
  }

  @ParameterizedTest
  @ValueSource(classes = {Story.class, StoryBean.class, ContentItem.class})
  void theLongestChainNeedsNoDeepStack(Class<?> model) throws Exception {
    for (String[] end : new String[][] {{}, {"n0"}}) {
      String json = Graphs.chain(2000, story("n1999", end));
      Object one = read(json, model);
      Object same = read(json, model);
      Object edited = read(Graphs.chain(2000, titled("n1999", "Edited", end)), model);

      Graphs.onSmallStack(
          () -> {
            assertThat(one).isEqualTo(same).hasSameHashCodeAs(same).isNotEqualTo(edited);
            assertThat(one.toString()).hasSizeLessThan(500);
          });
    }
  }

  @Test
  void fiveDenselyLinkedTypesAreNotWalkedPathByPath() {
    String json = Graphs.layers(160, "Title");
    List<A> one = SavedResponse.of(json).items(A.class);
    List<A> same = SavedResponse.of(json).items(A.class);

    assertThat(one.equals(same)).isTrue();
    assertThat(one.hashCode()).isEqualTo(same.hashCode());
    assertThat(one.equals(SavedResponse.of(Graphs.layers(160, "Edited")).items(A.class))).isFalse();
    assertThat(one.toString().length()).isLessThan(json.length());
  }

  @ParameterizedTest
  @ValueSource(ints = {400, 1600})
  void aWholeListingTakesWorkInProportionToItsLinks(int stories) {
    SavedResponse response = SavedResponse.of(Graphs.dense(stories, 10));
    List<Counted> one = response.items(Counted.class);
    List<Counted> same = response.items(Counted.class);
    Counted.CALLS.set(0);

    assertThat(one.equals(same)).isTrue();
    assertThat(one.hashCode()).isEqualTo(same.hashCode());

    assertThat(Counted.CALLS.get()).isLessThan(10L * stories * 10);
  }

  @Test
  void soDoesAListingOfBeans() {
    SavedResponse response = SavedResponse.of(Graphs.dense(1600, 10));
    List<StoryBean> one = response.items(StoryBean.class);
    List<StoryBean> same = response.items(StoryBean.class);
    Counted.CALLS.set(0);

    assertThat(one.equals(same)).isTrue();
    assertThat(one.hashCode()).isEqualTo(same.hashCode());
    assertThat(Counted.CALLS.get()).isLessThan(10L * 1600 * 10);
  }

  @ParameterizedTest
  @ValueSource(classes = {Story.class, StoryBean.class, ContentItem.class})
  void aListingEqualsAnyListOfItsItemsAndHashesAlike(Class<?> model) {
    SavedResponse response = SavedResponse.of(Graphs.dense(12, 3));
    List<?> plain = new ArrayList<>(response.items(model));

    assertThat((Object) response.items(model)).isEqualTo(plain).hasSameHashCodeAs(plain);
    assertThat((Object) response.items(model))
        .isNotEqualTo(SavedResponse.of(Graphs.dense(12, 4)).items(model));
  }

  /** A story as Lombok's {@code cacheStrategy = LAZY} would make it. */
  @Codename("story")
  static final class Remembering {
    private final String title;
    private final List<Remembering> related;
    private transient int hash;

    Remembering(String title, List<Remembering> related) {
      this.title = title;
      this.related = related;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Remembering story
          && title.equals(story.title)
          && related.equals(story.related);
    }

    @Override
    public int hashCode() {
      hash = hash != 0 ? hash : 31 * title.hashCode() + related.hashCode();
      return hash;
    }
  }

  @Test
  void aClassMayKeepItsHashCode() {
    Remembering built =
        new Remembering(
            "n0", List.of(new Remembering("n1", List.of(new Remembering("n2", List.of())))));

    assertThat(read(Graphs.chain(3, story("n2")), Remembering.class))
        .isEqualTo(built)
        .hasSameHashCodeAs(built);
  }

  @Test
  void aLinkedBeanThatWasChangedIsComparedAndHashedAfresh() {
    StoryBean changed = read(Graphs.chain(3, story("n2")), StoryBean.class);
    StoryBean original = read(Graphs.chain(3, story("n2")), StoryBean.class);
    StoryBean edited = read(Graphs.chain(3, titled("n2", "Edited")), StoryBean.class);
    assertThat(changed).isEqualTo(original).hasSameHashCodeAs(original);

    changed.getRelated().get(0).getRelated().get(0).setTitle("Edited");

    assertThat(changed).isNotEqualTo(original).isEqualTo(edited).hasSameHashCodeAs(edited);
  }

  @Codename("page")
  record Section(List<Section> sections, StoryBean lead) {}

  @Test
  void soIsABeanBehindARecord() {
    String outer = item("page", "outer", links("sections", "inner"), links("lead"));
    String json =
        single(outer, item("page", "inner", links("sections"), links("lead", "a")), story("a"));
    Section changed = read(json, Section.class);
    Section original = read(json, Section.class);
    assertThat(changed).isEqualTo(original).hasSameHashCodeAs(original);

    changed.sections().get(0).lead().setTitle("Edited");

    assertThat(changed).isNotEqualTo(original).doesNotHaveSameHashCodeAs(original);
  }

  @Test
  void aCycleMayPassThroughASingleLink() {
    SavedResponse response = SavedResponse.of(Graphs.books(50));

    assertThat(response.items(Book.class))
        .isEqualTo(response.items(Book.class))
        .hasSameHashCodeAs(response.items(Book.class));
  }

  @Test
  void randomGraphsAreEqualExactlyIfNoEditIsInReachAndHashAlikeInAnyOrder() {
    Random random = new Random(1);
    for (int round = 0; round < 200; round++) {
      int size = 1 + random.nextInt(8);
      int edited = random.nextInt(size);
      String[][] targets = new String[size][];
      for (int i = 0; i < size; i++) {
        targets[i] = Graphs.each(random.nextInt(3), k -> "n" + random.nextInt(size));
      }
      List<Story> one = linked(Graphs.each(size, i -> story("n" + i, targets[i])));
      List<Story> other =
          linked(Graphs.each(size, i -> titled("n" + i, i == edited ? "" : "n" + i, targets[i])));
      List<Story> shuffled = new ArrayList<>(other);
      Collections.shuffle(shuffled, random);
      assertThat(new HashSet<>(shuffled)).hasSize(size);

      for (int i = 0; i < size; i++) {
        boolean same = !reaches(one.get(i), "n" + edited, new HashSet<>());
        assertThat(one.get(i).equals(other.get(i))).as("round %s", round).isEqualTo(same);
        if (same) {
          assertThat(one.get(i)).hasSameHashCodeAs(other.get(i));
        }
      }
    }
  }

  private static boolean reaches(Story story, String title, Set<String> seen) {
    return story.title().equals(title)
        || (seen.add(story.title())
            && story.related().stream().anyMatch(next -> reaches(next, title, seen)));
  }

  private static List<Story> linked(String[] stories) {
    String root = story("root", Graphs.each(stories.length, i -> "n" + i));
    return read(single(root, stories), Story.class).related();
  }

  private static <T> T read(String json, Class<T> model) {
    return SavedResponse.of(json).item(model);
  }
}
