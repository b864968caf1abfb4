package dev.deliverysdk.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.benchmarks.Models.Article;
import dev.deliverysdk.benchmarks.Models.Sheet;
import dev.deliverysdk.content.ContentItem;
import dev.deliverysdk.query.Page;
import dev.deliverysdk.query.Query;
import dev.deliverysdk.rx.RxDeliveryClient;
import io.reactivex.rxjava3.core.Observable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;

/** A listing through each of the SDK's views, beside hand-written code. */
final class Listings {
  private Listings() {}

  /** One way to read a listing, on both sides. */
  private record Reading<T>(String name, Class<T> model, ToLongFunction<T> sum, Baseline baseline) {
    long sumOf(Page<T> page) {
      return page.items().stream().mapToLong(sum).sum();
    }
  }

  private interface Baseline {
    long sum(HandWritten client) throws IOException, InterruptedException;
  }

  private static final Reading<Article> ARTICLES =
      new Reading<>(
          "typed",
          Article.class,
          Models::sum,
          client -> client.articles().stream().mapToLong(Models::sum).sum());
  private static final Reading<Sheet> SHEETS =
      new Reading<>(
          "typed",
          Sheet.class,
          Models::sum,
          client -> client.sheets().stream().mapToLong(Models::sum).sum());
  private static final Reading<ContentItem> UNTYPED =
      new Reading<>("untyped", ContentItem.class, Models::sum, HandWritten::untypedSum);

  static void sizes() throws Exception {
    warmUp();
    header();
    for (Reading<?> reading : List.of(ARTICLES, UNTYPED)) {
      for (int callers : List.of(1, 16)) {
        for (int items : List.of(1, 20, 200, 1880)) {
          compare(
              items + (items == 1 ? " item" : " items"), Fiction.articles(items), reading, callers);
        }
      }
    }
  }

  static void shapes() throws Exception {
    warmUp();
    header();
    shape("many small elements", new Fiction(Fiction.LATIN).sheets(500), SHEETS);
    shape("long non-ASCII rich text", new Fiction(Fiction.WORLD).articles(20, 60, 0, 0), ARTICLES);
    shape("dense links", new Fiction(Fiction.LATIN).articles(100, 1, 400, 40), ARTICLES);
    String recorded = System.getProperty("recorded.dir");
    if (recorded != null) {
      ObjectMapper mapper = new ObjectMapper();
      shape(
          "recorded articles",
          mapper.readTree(Path.of(recorded, "dotnet", "full_articles.json").toFile()).toString(),
          ARTICLES);
    }
  }

  /**
   * Compiles both sides' network code, which a small listing runs too seldom in its own warm-up.
   */
  static void warmUp() throws Exception {
    for (int items : List.of(1, 20, 1)) {
      measure(Fiction.articles(items), ARTICLES, 4);
    }
  }

  private static void header() {
    Table.header(
        "Listing",
        "Size",
        "Reading",
        "Callers",
        "Baseline",
        "Blocking",
        "Future",
        "Rx",
        "Future, joined",
        "Rx, blocking",
        "Floor",
        "Allocation");
  }

  private static void shape(String name, String json, Reading<?> typed) throws Exception {
    for (int callers : List.of(1, 16)) {
      compare(name, json, typed, callers);
      compare(name, json, UNTYPED, callers);
    }
  }

  private static void compare(String name, String json, Reading<?> reading, int callers)
      throws Exception {
    List<Turns.Score> scores = measure(json, reading, callers);
    Turns.Score baseline = scores.get(0);
    Table.row(
        name,
        json.getBytes(UTF_8).length / 1000 + " kB",
        reading.name(),
        callers,
        Table.time(baseline.nanos() / batchOf(json)),
        scores.get(1).ratio(),
        scores.get(2).ratio(),
        scores.get(3).ratio(),
        scores.get(4).ratio(),
        scores.get(5).ratio(),
        scores.get(6).ratio(),
        scores.get(1).bytes() / baseline.bytes());
  }

  /**
   * Each side makes a batch of calls, one after the other. The asynchronous views read a result
   * where it is delivered and start the next call from there; the last two make a thread wait for
   * it.
   */
  private static <T> List<Turns.Score> measure(String json, Reading<T> reading, int callers)
      throws Exception {
    try (Loopback server = Loopback.serving(json);
        DeliveryClient client = server.client().build()) {
      HandWritten handWritten = new HandWritten(server.url());
      RxDeliveryClient rx = RxDeliveryClient.from(client);
      int batch = batchOf(json);
      Supplier<Query<Page<T>>> query = () -> Query.items(reading.model());
      List<Callable<?>> sides =
          List.of(
              repeat(batch, () -> reading.baseline().sum(handWritten)),
              repeat(batch, () -> reading.sumOf(client.fetch(query.get()))),
              () ->
                  chain(batch, () -> client.fetchAsync(query.get()).thenApply(reading::sumOf))
                      .join(),
              () ->
                  Observable.defer(() -> rx.fetch(query.get()))
                      .map(reading::sumOf)
                      .repeat(batch)
                      .blockingLast(),
              repeat(batch, () -> reading.sumOf(client.fetchAsync(query.get()).join())),
              repeat(batch, () -> reading.sumOf(rx.single(query.get()).blockingGet())));
      for (Callable<?> side : sides) {
        if (!side.call().equals(sides.get(0).call())) {
          throw new IllegalStateException("The sides read different values");
        }
      }
      List<Callable<?>> contenders = new ArrayList<>(sides);
      contenders.add(repeat(batch, new Floor(server.url(), json)::tokens));
      return Turns.take(callers, contenders);
    }
  }

  private static int batchOf(String json) {
    return Math.max(1, Math.min(20, 1_000_000 / json.length()));
  }

  private static Callable<?> repeat(int times, Callable<?> call) {
    return () -> {
      for (int i = 1; i < times; i++) {
        Turns.sink = call.call();
      }
      return call.call();
    };
  }

  private static CompletableFuture<Long> chain(int times, Supplier<CompletableFuture<Long>> call) {
    return times == 1 ? call.get() : call.get().thenCompose(sum -> chain(times - 1, call));
  }
}
