package dev.deliverysdk.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deliverysdk.content.Asset;
import dev.deliverysdk.content.ItemSystem;
import dev.deliverysdk.content.RichText;
import dev.deliverysdk.content.Term;
import dev.deliverysdk.internal.mapping.Mapping;
import dev.deliverysdk.internal.mapping.ResponseDecoder;
import dev.deliverysdk.internal.wire.Body;
import dev.deliverysdk.internal.wire.Endpoint;
import dev.deliverysdk.internal.wire.Reply;
import dev.deliverysdk.internal.wire.Request;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Maps a listing to beans and to records of the same shape, with no network to dilute the times.
 */
final class Beans {
  private static final Mapping MAPPING = new Mapping(List.of(), false, null);

  private Beans() {}

  static final class Article {
    @Nullable ItemSystem system;
    @Nullable String title;
    @Nullable String summary;
    @Nullable String urlPattern;
    @Nullable Instant postDate;
    @Nullable BigDecimal rating;
    @Nullable RichText bodyCopy;
    @Nullable List<Asset> teaserImage;
    @Nullable List<Term> personas;
    @Nullable List<Author> author;
    @Nullable List<Article> relatedArticles;

    void setSystem(ItemSystem system) {
      this.system = system;
    }

    void setTitle(String title) {
      this.title = title;
    }

    void setSummary(String summary) {
      this.summary = summary;
    }

    void setUrlPattern(String urlPattern) {
      this.urlPattern = urlPattern;
    }

    void setPostDate(Instant postDate) {
      this.postDate = postDate;
    }

    void setRating(@Nullable BigDecimal rating) {
      this.rating = rating;
    }

    void setBodyCopy(RichText bodyCopy) {
      this.bodyCopy = bodyCopy;
    }

    void setTeaserImage(List<Asset> teaserImage) {
      this.teaserImage = teaserImage;
    }

    void setPersonas(List<Term> personas) {
      this.personas = personas;
    }

    void setAuthor(List<Author> author) {
      this.author = author;
    }

    void setRelatedArticles(List<Article> relatedArticles) {
      this.relatedArticles = relatedArticles;
    }
  }

  static final class Author {
    @Nullable ItemSystem system;
    @Nullable String name;
    @Nullable String bio;

    void setSystem(ItemSystem system) {
      this.system = system;
    }

    void setName(String name) {
      this.name = name;
    }

    void setBio(String bio) {
      this.bio = bio;
    }
  }

  static void run() throws Exception {
    Table.header("Articles", "Records", "Beans", "Beans over records");
    for (int count : List.of(10, 1000)) {
      Reply listing = new Reply(200, List.of(), Body.of(Fiction.articles(count).getBytes(UTF_8)));
      if (!map(listing, Article.class).stream()
          .map(bean -> bean.title)
          .toList()
          .equals(
              map(listing, Models.Article.class).stream().map(Models.Article::title).toList())) {
        throw new IllegalStateException("The beans and the records differ");
      }
      List<Turns.Score> scores =
          Turns.take(
              1,
              List.of(() -> map(listing, Models.Article.class), () -> map(listing, Article.class)));
      Table.row(
          count,
          Table.time(scores.get(0).nanos()),
          Table.time(scores.get(1).nanos()),
          scores.get(1).ratio());
    }
  }

  private static <T> List<T> map(Reply listing, Class<T> model) throws IOException {
    return new ResponseDecoder<>(model)
        .decode(listing, Request.to(Endpoint.ITEMS), MAPPING)
        .items();
  }
}
