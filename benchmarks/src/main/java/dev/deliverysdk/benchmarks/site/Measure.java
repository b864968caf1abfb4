package dev.deliverysdk.benchmarks.site;

import java.util.Locale;

/** One row of the table. */
record Measure(String name, String result, String goal, String verdict) {
  static Measure atMost(double goal, String name, double result) {
    return new Measure(
        name,
        format(result),
        goal == 0 ? "0" : "At most " + format(goal),
        result <= goal ? "yes" : "**no**");
  }

  /** A figure that explains the others, and has no goal. */
  static Measure of(String name, double result) {
    return new Measure(name, format(result), "", "");
  }

  private static String format(double value) {
    return String.format(Locale.ROOT, value % 1 == 0 || value >= 100 ? "%,.0f" : "%.2f", value);
  }
}
