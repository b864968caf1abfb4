package dev.deliverysdk.content;

import static dev.deliverysdk.support.Content.item;
import static dev.deliverysdk.support.Content.links;
import static dev.deliverysdk.support.Content.text;

import dev.deliverysdk.support.Content;
import java.io.Serializable;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Linked content of awkward shapes, and its models. */
final class Graphs {
  record Story(String title, List<Story> related) implements Serializable {}

  record Author(String name, List<Book> books) implements Serializable {}

  record Book(String title, Author author) implements Serializable {}

  /** Five types that form no cycle, but have very many paths. */
  record A(String title, List<B> next) implements Serializable {}

  record B(String title, List<C> next) implements Serializable {}

  record C(String title, List<D> next) implements Serializable {}

  record D(String title, List<E> next) implements Serializable {}

  record E(String title) implements Serializable {}

  /** A story that counts the work done on it, so that no test needs a clock. */
  @Codename("story")
  record Counted(String title, List<Counted> related) {
    static final AtomicLong CALLS = new AtomicLong();

    @Override
    public boolean equals(Object other) {
      CALLS.incrementAndGet();
      return other instanceof Counted story
          && title.equals(story.title)
          && related.equals(story.related);
    }

    @Override
    public int hashCode() {
      CALLS.incrementAndGet();
      return 31 * title.hashCode() + related.hashCode();
    }
  }

  /** A story as Lombok's {@code @Data} would make it. */
  @Codename("story")
  @SuppressWarnings("serial") // The list is serializable.
  static final class StoryBean implements Serializable {
    private String title;
    private List<StoryBean> related;

    public String getTitle() {
      return title;
    }

    public void setTitle(String title) {
      this.title = title;
    }

    public List<StoryBean> getRelated() {
      return related;
    }

    public void setRelated(List<StoryBean> related) {
      this.related = related;
    }

    @Override
    public boolean equals(Object other) {
      Counted.CALLS.incrementAndGet();
      return other instanceof StoryBean story
          && title.equals(story.title)
          && related.equals(story.related);
    }

    @Override
    public int hashCode() {
      Counted.CALLS.incrementAndGet();
      return 59 * title.hashCode() + related.hashCode();
    }
  }

  interface Check {
    void run() throws Exception;
  }

  private Graphs() {}

  static String story(String codename, String... related) {
    return titled(codename, codename, related);
  }

  static String titled(String codename, String title, String... related) {
    return item("story", codename, text("title", title), links("related", related));
  }

  /** The stories n0, n1 and so on, each of which links to the next, and then this one. */
  static String chain(int length, String last) {
    String[] all = each(length, i -> i == length - 1 ? last : story("n" + i, "n" + (i + 1)));
    return Content.single(all[0], all);
  }

  /** A listing of stories, each of which links to this many others. */
  static String dense(int stories, int linksEach) {
    String[] all =
        each(stories, i -> story("n" + i, each(linksEach, k -> "n" + (i + 1 + 7 * k) % stories)));
    return Content.listing(List.of(all), false, all);
  }

  /** Layers of the types a to e, in which every item links to the whole next layer. */
  static String layers(int width, String lastTitle) {
    String[] all =
        each(
            5 * width,
            i -> {
              String type = Character.toString('a' + i / width);
              String next = Character.toString('b' + i / width);
              return item(
                  type,
                  type + i % width,
                  text("title", i == 5 * width - 1 ? lastTitle : "Title"),
                  links("next", each(type.equals("e") ? 0 : width, k -> next + k)));
            });
    return Content.listing(List.of(all).subList(0, width), false, all);
  }

  /** A listing of books, whose one author links back to them all. */
  static String books(int count) {
    String[] all =
        each(
            count + 1,
            i ->
                i < count
                    ? item("book", "b" + i, text("title", "b" + i), links("author", "ada"))
                    : item(
                        "author",
                        "ada",
                        text("name", "Ada"),
                        links("books", each(count, k -> "b" + k))));
    return Content.listing(List.of(all).subList(0, count), false, all);
  }

  /** Runs on a stack of a quarter the usual size, as some servers' threads have. */
  static void onSmallStack(Check check) throws Exception {
    FutureTask<Void> task =
        new FutureTask<>(
            () -> {
              check.run();
              return null;
            });
    new Thread(null, task, "small-stack", 256 * 1024).start();
    task.get();
  }

  static String[] each(int count, IntFunction<String> make) {
    return IntStream.range(0, count).mapToObj(make).toArray(String[]::new);
  }
}
