package dev.deliverysdk.image;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** An immutable query string in which each name occurs once. Names and values stay escaped. */
record QueryString(Map<String, String> values) {
  static final QueryString NONE = new QueryString(Map.of());

  static QueryString parse(String query) {
    Map<String, String> values = new LinkedHashMap<>();
    for (String pair : query.split("&", -1)) {
      String[] parts = pair.split("=", 2);
      if (!pair.isEmpty()) {
        values.put(parts[0], parts.length == 2 ? parts[1] : "");
      }
    }
    return new QueryString(values);
  }

  /** A number with a point and no exponent, in any locale. */
  static String decimal(double number) {
    return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
  }

  boolean has(String name) {
    return values.containsKey(name);
  }

  /** The value, which is empty if there is none. */
  String get(String name) {
    return values.getOrDefault(name, "");
  }

  /** The value, which is 0 if it is no number. */
  double number(String name) {
    return numberOrZero(get(name));
  }

  /** One of the numbers in a list. */
  double number(String name, int index) {
    String[] numbers = get(name).split("(?i),|%2C", -1);
    return index < numbers.length ? numberOrZero(numbers[index]) : 0;
  }

  boolean hasSize() {
    return has("w") || has("h");
  }

  boolean hasBothSidesInPixels() {
    return number("w") >= 1 && number("h") >= 1;
  }

  QueryString with(String name, Object value) {
    return with(new QueryString(Map.of(name, value.toString())));
  }

  QueryString with(QueryString overrides) {
    Map<String, String> merged = new LinkedHashMap<>(values);
    merged.putAll(overrides.values);
    return new QueryString(merged);
  }

  QueryString without(String... names) {
    Map<String, String> rest = new LinkedHashMap<>(values);
    List.of(names).forEach(rest::remove);
    return new QueryString(rest);
  }

  /** The query with its question mark, or nothing. */
  @Override
  public String toString() {
    return values.isEmpty()
        ? ""
        : values.entrySet().stream()
            .map(
                pair ->
                    pair.getValue().isEmpty()
                        ? pair.getKey()
                        : pair.getKey() + "=" + pair.getValue())
            .collect(joining("&", "?", ""));
  }

  private static double numberOrZero(String text) {
    return text.matches("\\d+|\\d*\\.\\d+") ? Double.parseDouble(text) : 0;
  }
}
