package dev.deliverysdk.sample.local;

import java.util.List;
import java.util.Locale;
import java.util.stream.LongStream;

/**
 * What happened during an experiment. Times are milliseconds from its start.
 *
 * @param notes what the lab saw, besides calls
 */
record Report(Experiment experiment, List<Row> rows, List<Note> notes) {
  /** One call. */
  record Row(String path, List<Span> spans, int attempts, boolean succeeded, long millis) {}

  /** An attempt or a wait. Its kind is its class in the style sheet. */
  record Span(String kind, String label, double start, double length) {}

  record Note(long at, String text) {}

  /** Five marks at round times, the last of them past the end of every span. */
  public List<Long> ticks() {
    return LongStream.rangeClosed(0, 4).map(n -> n * step()).boxed().toList();
  }

  /** A time as a share of the timeline's width. */
  public String percent(double millis) {
    return String.format(Locale.ROOT, "%.2f%%", millis * 100 / (4 * step()));
  }

  private long step() {
    double end =
        rows.stream()
            .flatMap(row -> row.spans().stream())
            .mapToDouble(span -> span.start() + span.length())
            .max()
            .orElse(0);
    long unit = end < 200 ? 10 : end < 2000 ? 50 : 200;
    return unit * ((long) (end / 4 / unit) + 1);
  }
}
