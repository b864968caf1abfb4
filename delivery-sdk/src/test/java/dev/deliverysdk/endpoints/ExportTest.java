package dev.deliverysdk.endpoints;

import static dev.deliverysdk.support.Answer.json;
import static dev.deliverysdk.support.Answer.status;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deliverysdk.DeliveryApiException;
import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.content.ContentItem;
import dev.deliverysdk.query.Page;
import dev.deliverysdk.query.Query;
import dev.deliverysdk.support.Answer;
import dev.deliverysdk.support.Content;
import dev.deliverysdk.support.Server;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExportTest {
  @AutoClose private final Server server = new Server();
  private final DeliveryClient client =
      server.client(builder -> builder.retryPolicy(Server.quickRetries().build()));

  @Test
  void aFeedResumesFromASavedToken() {
    server.answer(feed(7, 3));
    Page<ContentItem> first = client.fetch(Query.feed());

    Stream<ContentItem> rest =
        server.client().stream(Query.feed().resumeFrom(first.continuation().orElseThrow()));

    assertThat(codenames(Stream.concat(first.items().stream(), rest))).isEqualTo(numbered(0, 7));
    assertThat(server.requests()).hasSize(3).allMatch(request -> request.parameters().isEmpty());
  }

  @Test
  void aPageCutByALimitOffersNoTokenThatWouldSkipItems() {
    server.answer(feed(7, 3));

    assertThat(client.fetch(Query.feed().limit(2)).continuation()).isEmpty();
    assertThat(codenames(client.stream(Query.feed().limit(4)))).isEqualTo(numbered(0, 4));
  }

  @Test
  void aStreamThatMeetsTheItemCapGoesOnWithSmallerPages() {
    server.answer(
        Answer.depending(
            request -> {
              int skip = Integer.parseInt(request.parameter("skip").orElse("0"));
              int limit = Integer.parseInt(request.parameter("limit").orElseThrow());
              return skip >= 100 && limit > 30
                  ? status(400, Content.error(6, "Too many items."))
                  : json(notes(skip, Math.min(skip + limit, 160), skip + limit < 160));
            }));

    assertThat(codenames(client.stream(Query.items()))).isEqualTo(numbered(0, 160));
    assertThat(server.requests())
        .map(request -> request.parameter("limit").orElseThrow())
        .containsExactly("100", "100", "50", "25", "25", "25");
  }

  @Test
  void oneItemPastTheCapIsAnError() {
    server.answer(status(400, Content.error(6, "Too many items.")));

    assertThatThrownBy(() -> client.stream(Query.items().pageSize(4)).toList())
        .isInstanceOf(DeliveryApiException.class);
    assertThat(server.requests()).hasSize(3);
  }

  @Test
  void twoHundredThousandItemsPassThroughA64MegabyteHeap(@TempDir Path folder) throws Exception {
    server.answer(feed(200_000, 1000));
    Path output = folder.resolve("output");
    Process export =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx64m",
                "-XX:+ExitOnOutOfMemoryError",
                "-cp",
                System.getProperty("java.class.path"),
                Export.class.getName(),
                server.url().toString())
            .redirectErrorStream(true)
            .redirectOutput(output.toFile())
            .start();
    try {
      int exitCode = export.waitFor();

      // The text alone is more than the heap holds.
      assertThat(Files.readString(output)).contains("200000 items, 80000000 characters");
      assertThat(exitCode).isZero();
    } finally {
      export.destroyForcibly();
    }
  }

  /** Runs in a JVM of its own. */
  static final class Export {
    public static void main(String[] args) {
      try (DeliveryClient client =
          DeliveryClient.builder()
              .environmentId(Server.ENVIRONMENT)
              .baseUrl(URI.create(args[0]))
              .build()) {
        LongSummaryStatistics titles =
            client.stream(Query.feed())
                .mapToLong(item -> item.text("title").length())
                .summaryStatistics();
        System.out.println(titles.getCount() + " items, " + titles.getSum() + " characters");
      }
    }

    private Export() {}
  }

  private static Answer feed(int total, int pageSize) {
    return Answer.depending(
        request -> {
          int from = Integer.parseInt(request.headers().getOrDefault("x-continuation", "0"));
          int to = Math.min(from + pageSize, total);
          String page = notes(from, to, false);
          return to < total ? json(page, "X-Continuation: " + to) : json(page);
        });
  }

  private static String notes(int from, int to, boolean hasMore) {
    String note = Content.item("note", "#", Content.text("title", "x".repeat(400)));
    return Content.listing(
        numbered(from, to).stream().map(codename -> note.replace("#", codename)).toList(), hasMore);
  }

  private static List<String> numbered(int from, int to) {
    return IntStream.range(from, to).mapToObj(number -> "note_" + number).toList();
  }

  private static List<String> codenames(Stream<ContentItem> items) {
    return items.map(item -> item.system().codename()).toList();
  }
}
