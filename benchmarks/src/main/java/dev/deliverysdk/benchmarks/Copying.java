package dev.deliverysdk.benchmarks;

import static java.util.stream.Collectors.joining;

import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.sync.Checkpoint;
import dev.deliverysdk.sync.ContentCopy;
import dev.deliverysdk.sync.ItemStore;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.Socket;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The requests and the memory of a {@link ContentCopy}, in a heap of 32 MB. The server makes up its
 * articles as they are asked for and the store keeps none, so the heap holds only the copy itself.
 */
final class Copying {
  private static final int PAGE = 100;
  // The articles are numbered from 1, and all link to this item.
  private static final int AUTHOR = 0;

  private Copying() {}

  static void run() throws IOException, InterruptedException {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    String classPath = System.getProperty("java.class.path");
    Process small =
        new ProcessBuilder(java, "-Xmx32m", "-cp", classPath, Copying.class.getName())
            .inheritIO()
            .start();
    if (small.waitFor() != 0) {
      throw new IllegalStateException("The copy failed in a small heap");
    }
  }

  public static void main(String[] args) throws IOException {
    Table.header("Articles", "Step", "Items stored", "Requests", "Most heap in use, MB");
    for (int articles : List.of(2000, 200_000)) {
      Api api = new Api(articles);
      Sink sink = new Sink(articles);
      try (Loopback server = new Loopback(api);
          DeliveryClient client = server.client().build()) {
        ContentCopy copy =
            ContentCopy.builder(client, sink, sink).requestsPerSecond(1_000_000).build();
        step("Export", List.of(), copy, api, sink);
        step(
            "1,000 are published",
            IntStream.rangeClosed(1, 1000).boxed().toList(),
            copy,
            api,
            sink);
        step("The author of all is edited", List.of(AUTHOR), copy, api, sink);
      }
    }
  }

  private static void step(
      String name, List<Integer> changes, ContentCopy copy, Api api, Sink sink) {
    api.changes = changes;
    api.requests.set(0);
    sink.stored = 0;
    sink.mostHeap = 0;
    Table.row(api.articles, name, copy.update().stored(), api.requests, sink.mostHeap / 1e6);
  }

  private static String id(int number) {
    return "00000000-0000-4000-8000-" + (100_000_000_000L + number);
  }

  private static final class Api implements Loopback.Handler {
    private static final Pattern ID = Pattern.compile("-8000-1(\\d{11})");
    private static final Pattern TOKEN = Pattern.compile("(?i)X-Continuation: (\\d+)");
    private static final String TEXT = "Fictional words. ".repeat(60);

    final int articles;
    final AtomicInteger requests = new AtomicInteger();
    volatile List<Integer> changes = List.of();

    Api(int articles) {
      this.articles = articles;
    }

    @Override
    public void answer(String request, Socket socket) throws IOException {
      requests.incrementAndGet();
      socket.getOutputStream().write(reply(request));
    }

    private byte[] reply(String request) {
      if (request.contains("/sync")) {
        List<Integer> page = changes.subList(0, Math.min(PAGE, changes.size()));
        changes = changes.subList(page.size(), changes.size());
        String delta =
            "{\"change_type\":\"changed\",\"timestamp\":\"2026-01-01T00:00:00Z\",\"data\":{";
        return listing(page.stream().map(n -> delta + system(n) + "}}"), "", "X-Continuation: t");
      }
      if (request.contains("/languages")) {
        return Loopback.response(
            200,
            "{\"languages\":[{\"system\":{\"id\":\"0\",\"name\":\"en\",\"codename\":\"en\"}}],\"pagination\":{}}");
      }
      if (request.contains("/items-feed")) {
        Matcher token = TOKEN.matcher(request);
        int from = token.find() ? Integer.parseInt(token.group(1)) : 0;
        int to = Math.min(from + PAGE, articles + 1);
        Stream<String> items = IntStream.range(from, to).mapToObj(n -> "{" + system(n) + "}");
        return to > articles ? listing(items, "") : listing(items, "", "X-Continuation: " + to);
      }
      return listing(
          ID.matcher(request).results().map(id -> item(Integer.parseInt(id.group(1)))),
          ",\"pagination\":{},\"modular_content\":{\"item_0\":" + item(AUTHOR) + "}");
    }

    private static byte[] listing(Stream<String> items, String rest, String... headers) {
      return Loopback.response(
          200, items.collect(joining(",", "{\"items\":[", "]" + rest + "}")), headers);
    }

    private static String item(int number) {
      return """
          {%s,"elements":{"text":{"type":"text","name":"Text","value":"%s"},
          "author":{"type":"modular_content","name":"Author","value":[%s]}}}"""
          .formatted(system(number), TEXT, number == AUTHOR ? "" : "\"item_0\"");
    }

    private static String system(int number) {
      return """
          "system":{"id":"%s","name":"Item","codename":"item_%s","language":"en","type":"page",
          "last_modified":"2026-01-01T00:00:00Z"}"""
          .formatted(id(number), number);
    }
  }

  private static final class Sink implements ItemStore, Checkpoint {
    private final int articles;
    private Optional<String> checkpoint = Optional.empty();
    int stored;
    long mostHeap;

    Sink(int articles) {
      this.articles = articles;
    }

    /** Weighs the live heap at the first batch, and after each tenth of the articles. */
    @Override
    public void put(List<Entry> entries) {
      if (stored % (articles / 10) < entries.size()) {
        System.gc();
        mostHeap =
            Math.max(mostHeap, ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed());
      }
      stored += entries.size();
    }

    @Override
    public void remove(List<ItemKey> keys) {
      throw new IllegalStateException("Nothing was unpublished, but these are removed: " + keys);
    }

    @Override
    public Stream<ItemKey> dependingOn(Set<String> dependencies) {
      int count = dependencies.contains(id(AUTHOR)) ? articles : 0;
      return IntStream.rangeClosed(1, count).mapToObj(number -> new ItemKey(id(number), "en"));
    }

    @Override
    public void retainExport(String export) {}

    @Override
    public Optional<String> load() {
      return checkpoint;
    }

    @Override
    public void save(String text) {
      checkpoint = Optional.of(text);
    }
  }
}
