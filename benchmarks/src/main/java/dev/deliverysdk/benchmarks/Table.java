package dev.deliverysdk.benchmarks;

import static java.util.stream.Collectors.joining;

import java.util.Locale;
import java.util.stream.Stream;

/** Prints Markdown tables. */
final class Table {
  private Table() {}

  static void header(String... columns) {
    row((Object[]) columns);
    System.out.println("|---".repeat(columns.length) + "|");
  }

  static void row(Object... cells) {
    System.out.println(Stream.of(cells).map(Table::cell).collect(joining(" | ", "| ", " |")));
  }

  static String time(double nanos) {
    if (nanos < 1e6) {
      return String.format(Locale.ROOT, nanos < 1e4 ? "%.2f µs" : "%.0f µs", nanos / 1e3);
    }
    return nanos < 1e9
        ? String.format(Locale.ROOT, "%.1f ms", nanos / 1e6)
        : String.format(Locale.ROOT, "%.2f s", nanos / 1e9);
  }

  private static String cell(Object value) {
    return value instanceof Double ratio
        ? String.format(Locale.ROOT, "%.2f", ratio)
        : value.toString();
  }
}
