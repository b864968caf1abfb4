package dev.deliverysdk.benchmarks;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.datatype.jdk8.Jdk8Module;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import dev.deliverysdk.benchmarks.Models.Author;
import dev.deliverysdk.content.Asset;
import dev.deliverysdk.content.Codename;
import dev.deliverysdk.content.ItemSystem;
import dev.deliverysdk.content.Term;
import dev.deliverysdk.query.SavedResponse;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import tools.jackson.databind.json.JsonMapper;

/** Writing a fetched listing as JSON, beside the same records holding ordinary lists. */
final class JsonWriting {
  private JsonWriting() {}

  @Codename("article")
  record Teaser(
      ItemSystem system,
      String title,
      String summary,
      Instant postDate,
      List<Asset> teaserImage,
      List<Term> personas,
      List<Author> author,
      List<Related> relatedArticles) {
    Teaser withOrdinaryLists() {
      return new Teaser(
          system,
          title,
          summary,
          postDate,
          teaserImage,
          personas,
          List.copyOf(author),
          List.copyOf(relatedArticles));
    }
  }

  /** Small, so that the work on each link weighs the most. */
  @Codename("article")
  record Related(String title, String urlPattern) {}

  private interface Writer {
    byte[] write(Object value) throws Exception;
  }

  static void run() throws Exception {
    ObjectMapper two =
        new ObjectMapper()
            .registerModules(new Jdk8Module(), new JavaTimeModule())
            .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS);
    JsonMapper three = new JsonMapper();
    Table.header("Articles", "Jackson", "Bytes", "Plain records", "Fetched", "Ratio");
    for (int count : List.of(20, 1000)) {
      List<Teaser> fetched = SavedResponse.of(Fiction.articles(count)).items(Teaser.class);
      compare(fetched, 2, two::writeValueAsBytes);
      compare(fetched, 3, three::writeValueAsBytes);
    }
  }

  private static void compare(List<Teaser> fetched, int line, Writer writer) throws Exception {
    List<Teaser> plain = fetched.stream().map(Teaser::withOrdinaryLists).toList();
    byte[] json = writer.write(plain);
    if (!Arrays.equals(json, writer.write(fetched))) {
      throw new IllegalStateException("The two sides write different JSON");
    }
    List<Turns.Score> scores =
        Turns.take(1, List.of(() -> writer.write(plain), () -> writer.write(fetched)));
    Table.row(
        fetched.size(),
        line,
        json.length,
        Table.time(scores.get(0).nanos()),
        Table.time(scores.get(1).nanos()),
        scores.get(1).ratio());
  }
}
