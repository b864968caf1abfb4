package dev.deliverysdk.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.content.ContentChange;
import dev.deliverysdk.query.Field;
import dev.deliverysdk.query.ItemsQuery;
import dev.deliverysdk.query.Query;
import dev.deliverysdk.query.SyncPage;
import dev.deliverysdk.webhook.WebhookVerifier;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/** The remaining features on JMH, at a usual size and at ten times that. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(1)
@SuppressWarnings("NullAway.Init") // JMH calls setUp first.
public class Features {
  private static final String SECRET = "for-benchmarks";
  private static final String SYSTEM =
      """
      "data":{"system":{"id":"5b0c7e1a-93d2-4f60-8a11-2c7d9e40b6f3","name":"Hello","codename":"hello","language":"en",\
      "type":"post","collection":"default","last_modified":"2026-03-02T08:00:55.120441Z"}}""";

  @Param({"1", "10"})
  public int scale;

  private final WebhookVerifier verifier = WebhookVerifier.of(SECRET);
  private byte[] webhook;
  private String signature;
  private Loopback server;
  private DeliveryClient client;

  /** For JMH. */
  public Features() {}

  static void run() throws RunnerException {
    List<RunResult> results =
        List.copyOf(
            new Runner(
                    new OptionsBuilder()
                        .include(Features.class.getName())
                        .verbosity(VerboseMode.SILENT)
                        .build())
                .run());
    Table.header("Feature", "Usual size", "Ten times", "Growth");
    for (int i = 0; i < results.size(); i += 2) {
      double usual = results.get(i).getPrimaryResult().getScore();
      double tenfold = results.get(i + 1).getPrimaryResult().getScore();
      Table.row(
          results.get(i).getPrimaryResult().getLabel(),
          Table.time(usual),
          Table.time(tenfold),
          tenfold / usual);
    }
  }

  @Setup
  public void setUp() throws IOException, GeneralSecurityException {
    String notification =
        "{" + SYSTEM + ",\"message\":{\"object_type\":\"content_item\",\"action\":\"published\"}}";
    webhook = ("{\"notifications\":[" + repeat(notification, 10 * scale) + "]}").getBytes(UTF_8);
    Mac mac = Mac.getInstance("HmacSHA256");
    mac.init(new SecretKeySpec(SECRET.getBytes(UTF_8), mac.getAlgorithm()));
    signature = Base64.getEncoder().encodeToString(mac.doFinal(webhook));

    String delta =
        "{\"change_type\":\"changed\",\"timestamp\":\"2026-03-02T08:01:12.9034417Z\","
            + SYSTEM
            + "}";
    byte[] sync =
        Loopback.response(
            200,
            "{\"items\":["
                + repeat(delta, 100 * scale)
                + "],\"types\":[],\"taxonomies\":[],\"languages\":[]}",
            "X-Continuation: next");
    byte[] feed =
        Loopback.response(
            200, new Fiction(Fiction.LATIN).articles(100, 3, 0, 0), "X-Continuation: next");
    server =
        new Loopback(
            (request, socket) ->
                socket.getOutputStream().write(request.contains("/sync") ? sync : feed));
    client = server.client().build();
  }

  @TearDown
  public void tearDown() throws IOException {
    client.close();
    server.close();
  }

  @Benchmark
  public Query<?> queryOf3Filters() {
    ItemsQuery<Models.Article> query = Query.items(Models.Article.class).language("en").limit(10);
    for (int i = 0; i < scale; i++) {
      query =
          query.where(
              Field.number("rating").gte(4),
              Field.taxonomy("personas").containsAny("barista", "roaster"),
              Field.text("title").neq("Draft"));
    }
    return query;
  }

  @Benchmark
  public long feedOf1000Items() {
    return client.stream(Query.feed(Models.Article.class).limit(1000 * scale))
        .mapToLong(Models::sum)
        .sum();
  }

  @Benchmark
  public SyncPage syncOf100Changes() {
    return client.fetch(Query.sync("token"));
  }

  @Benchmark
  public List<ContentChange> webhookOf10Changes() {
    return verifier.read(webhook, signature);
  }

  private static String repeat(String json, int count) {
    return String.join(",", Collections.nCopies(count, json));
  }
}
