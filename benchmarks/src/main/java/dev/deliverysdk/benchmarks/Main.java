package dev.deliverysdk.benchmarks;

import static java.util.Objects.requireNonNull;

import dev.deliverysdk.benchmarks.site.Site;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Runs the named benchmarks, or all of them, and prints their figures as Markdown tables. */
public final class Main {
  private Main() {}

  private interface Benchmark {
    void run() throws Exception;
  }

  public static void main(String[] names) throws Exception {
    Map<String, Benchmark> all = new LinkedHashMap<>();
    all.put("wire", Wire::run);
    all.put("quiet", Wire::afterAQuietMinute);
    all.put("listings", Listings::run);
    all.put("beans", Beans::run);
    all.put("projection", Projections::run);
    all.put("rich-text", Rendering::run);
    all.put("rich-text-hooks", Rendering::hooks);
    all.put("bad-markup", Rendering::badMarkup);
    all.put("json", JsonWriting::run);
    all.put("cache", Caching::run);
    all.put("tags", Tagging::run);
    all.put("bursts", Bursts::run);
    all.put("site", Site::run);
    all.put("copy", Copying::run);
    all.put("soak", () -> System.out.println(Soak.overHttp1(100_000, 1)));
    all.put("soak-http2", () -> System.out.println(Soak.overHttp2(100_000, 1)));
    if (!all.keySet().containsAll(List.of(names))) {
      throw new IllegalArgumentException("Choose from " + all.keySet());
    }
    System.out.println(
        "Java " + Runtime.version() + ", " + Runtime.getRuntime().availableProcessors() + " cores");
    for (String name : names.length == 0 ? all.keySet() : List.of(names)) {
      System.out.println("\n## " + name + "\n");
      requireNonNull(all.get(name)).run();
    }
  }
}
