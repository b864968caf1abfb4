package dev.deliverysdk.sample.local;

import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * What happened during an experiment. Times are milliseconds from its start.
 *
 * @param notes what the lab saw, besides calls
 */
record Report(Experiment experiment, List<Row> rows, List<Note> notes) {
  private static final int MAX_DRAWN = 20;

  /** One call. Its failure is empty if it succeeded. */
  record Row(String path, List<Span> spans, int attempts, String failure, long millis) {}

  /** An attempt or a wait. Its kind is its class in the style sheet. */
  record Span(String kind, String label, double start, double length) {}

  record Note(long at, String text) {}

  /** The calls that the timeline has room for, evenly chosen from the first to the last. */
  public List<Row> drawn() {
    return rows.size() <= MAX_DRAWN
        ? rows
        : IntStream.range(0, MAX_DRAWN)
            .mapToObj(n -> rows.get(n * (rows.size() - 1) / (MAX_DRAWN - 1)))
            .toList();
  }

  /** The calls in sum. */
  public String total() {
    return "%d of the lab’s %d calls to the API succeeded, with %d attempts in %d ms."
        .formatted(
            rows.stream().filter(row -> row.failure().isEmpty()).count(),
            rows.size(),
            rows.stream().mapToInt(Row::attempts).sum(),
            Math.round(end()));
  }

  /** Five marks at round times, the last of them past the end of every span. */
  public List<Long> ticks() {
    return LongStream.rangeClosed(0, 4).map(n -> n * step()).boxed().toList();
  }

  /** A time as a share of the timeline's width. It is never zero, which SVG wouldn't draw. */
  public String percent(double millis) {
    return String.format(Locale.ROOT, "%.2f%%", Math.max(0.01, millis * 100 / (4 * step())));
  }

  private long step() {
    double end = end();
    long unit = end < 200 ? 10 : end < 2000 ? 50 : 200;
    return unit * ((long) (end / 4 / unit) + 1);
  }

  private double end() {
    return rows.stream()
        .flatMap(row -> row.spans().stream())
        .mapToDouble(span -> span.start() + span.length())
        .max()
        .orElse(0);
  }
}
