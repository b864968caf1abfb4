package dev.deliverysdk.benchmarks.site;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/**
 * Runs the events, or those named in {@code -Dsite.events=a,b}, and prints one table. Each has its
 * own JVM, so that none sees another's threads or log lines. They mostly wait, so they run side by
 * side, but those that time a web server run one at a time.
 */
public final class Site {
  private Site() {}

  private record Event(String name, boolean timed, Callable<List<Measure>> play) {}

  private static final List<Event> EVENTS =
      List.of(
          new Event("bulk-publish", false, EditorEvents::bulkPublish),
          new Event("publish-then-down", false, EditorEvents::publishThenDown),
          new Event("misfit", false, EditorEvents::misfit),
          new Event("outage", false, OutageEvents::outage),
          new Event("stall-ends", false, OutageEvents::stallEnds),
          new Event("redis-down", false, OutageEvents::redisDown),
          new Event("bots-repeat", true, BotEvents::repeatedSlugs),
          new Event("bots-new", true, BotEvents::newSlugs),
          new Event("bots-stall", true, BotEvents::stalledApi));

  /** Runs the chosen events. */
  public static void run() throws IOException, InterruptedException {
    String names = System.getProperty("site.events", "");
    List<Event> chosen =
        names.isBlank() ? EVENTS : Stream.of(names.split(",")).map(Site::event).toList();
    System.out.println("| Event | Measure | Result | Goal | Met |\n|---|---|---|---|---|");
    runSideBySide(chosen.stream().filter(event -> !event.timed()).toList());
    for (Event event : chosen.stream().filter(Event::timed).toList()) {
      runSideBySide(List.of(event));
    }
  }

  /** Plays one event in this JVM, and prints its rows. */
  public static void main(String[] name) throws Exception {
    LogCounter.install();
    for (Measure measure : event(name[0]).play().call()) {
      System.out.printf(
          Locale.ROOT,
          "| %s | %s | %s | %s | %s |%n",
          name[0],
          measure.name(),
          measure.result(),
          measure.goal(),
          measure.verdict());
    }
  }

  private static Event event(String name) {
    return EVENTS.stream()
        .filter(event -> event.name().equals(name.strip()))
        .findAny()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "Choose from " + EVENTS.stream().map(Event::name).toList()));
  }

  private static void runSideBySide(List<Event> events) throws IOException, InterruptedException {
    List<Process> processes = new ArrayList<>();
    try {
      for (Event event : events) {
        processes.add(start(event));
      }
      for (int i = 0; i < events.size(); i++) {
        try (BufferedReader rows = processes.get(i).inputReader()) {
          rows.lines().forEach(System.out::println);
        }
        if (processes.get(i).waitFor() != 0) {
          throw new IllegalStateException("The event " + events.get(i).name() + " broke down");
        }
      }
    } finally {
      processes.forEach(Process::destroy);
    }
  }

  private static Process start(Event event) throws IOException {
    return new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-Xmx512m",
            // The optimizing compilers of several JVMs would take all the cores of a small machine.
            "-XX:TieredStopAtLevel=1",
            "-Dslf4j.internal.verbosity=WARN",
            "-cp",
            System.getProperty("java.class.path"),
            Site.class.getName(),
            event.name())
        .redirectError(ProcessBuilder.Redirect.INHERIT)
        .start();
  }
}
