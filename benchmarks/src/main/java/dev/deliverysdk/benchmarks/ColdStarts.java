package dev.deliverysdk.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.maven.Generation;
import dev.deliverysdk.query.Query;
import dev.deliverysdk.testkit.LocalDeliveryApi;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Things that a user waits for once, each timed as a whole new JVM. */
public final class ColdStarts {
  private static final int RUNS = 7;

  private ColdStarts() {}

  static void run() throws Exception {
    Table.header("In a new JVM", "Time");
    Path folder = Files.createTempDirectory("benchmarks");
    try (Loopback server = Loopback.serving(Fiction.articles(1))) {
      Map<String, List<String>> jobs = new LinkedHashMap<>();
      jobs.put("Nothing", List.of("nothing", ""));
      jobs.put("First item, hand-written", List.of("baseline", server.url().toString()));
      jobs.put("First item, SDK", List.of("sdk", server.url().toString()));
      jobs.put("Starting the local API", List.of("local", ""));
      for (int types : List.of(25, 250)) {
        jobs.put(
            "Generating " + types + " types of 50 elements",
            List.of(
                "generate",
                Files.writeString(folder.resolve(types + ".json"), schema(types)).toString()));
      }
      double[][] nanos = new double[jobs.size()][RUNS];
      for (int run = 0; run < RUNS; run++) {
        int job = 0;
        for (List<String> arguments : jobs.values()) {
          nanos[job++][run] = timeInNewJvm(arguments);
        }
      }
      int job = 0;
      for (String name : jobs.keySet()) {
        Table.row(name, Table.time(Turns.median(nanos[job++])));
      }
    } finally {
      try (Stream<Path> files = Files.walk(folder)) {
        files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
      }
    }
  }

  /** The new JVM's side. The clock stops at its last line, not at its exit. */
  public static void main(String[] arguments) throws Exception {
    String input = arguments[1];
    Object result =
        switch (arguments[0]) {
          case "baseline" -> new HandWritten(URI.create(input)).articles().get(0);
          case "sdk" ->
              DeliveryClient.builder()
                  .environmentId(Loopback.ENVIRONMENT)
                  .baseUrl(URI.create(input))
                  .build()
                  .fetch(Query.items(Models.Article.class))
                  .items()
                  .get(0);
          case "local" -> LocalDeliveryApi.builder().start();
          case "generate" ->
              Generation.run(
                  Path.of(input), Files.createTempDirectory(Path.of(input).getParent(), "sources"));
          default -> input;
        };
    System.out.println("done " + result.getClass());
  }

  private static double timeInNewJvm(List<String> arguments)
      throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                ColdStarts.class.getName()));
    command.addAll(arguments);
    long start = System.nanoTime();
    Process jvm = new ProcessBuilder(command).redirectErrorStream(true).start();
    boolean done = jvm.inputReader(UTF_8).lines().anyMatch(line -> line.startsWith("done"));
    double nanos = (double) (System.nanoTime() - start);
    jvm.destroyForcibly().waitFor();
    if (!done) {
      throw new IllegalStateException(arguments + " failed");
    }
    return nanos;
  }

  private static String schema(int types) {
    List<String> kinds =
        List.of("text", "rich_text", "number", "date_time", "asset", "modular_content", "url_slug");
    String elements =
        IntStream.range(0, 50)
            .mapToObj(
                n ->
                    "\"element_%s\":{\"type\":\"%s\",\"name\":\"Element %1$s\"}"
                        .formatted(n, kinds.get(n % kinds.size())))
            .collect(joining(","));
    return IntStream.range(0, types)
        .mapToObj(
            n ->
                "{\"system\":{\"id\":\"%s\",\"name\":\"Type %1$s\",\"codename\":\"type_%1$s\"},\"elements\":{%s}}"
                    .formatted(n, elements))
        .collect(joining(",", "{\"types\":[", "]}"));
  }
}
