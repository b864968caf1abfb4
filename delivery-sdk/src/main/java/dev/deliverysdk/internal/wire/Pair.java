package dev.deliverysdk.internal.wire;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toUnmodifiableList;

import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** A query parameter or a header, not yet escaped. */
public record Pair(String name, String value) implements Serializable {
  private static final Pattern HEADER_NAME = Pattern.compile("[\\w!#$%&'*+.^`|~-]+");
  private static final Pattern HEADER_VALUE = Pattern.compile("[\\x20-\\x7e]*");
  private static final Set<String> RESERVED_HEADERS =
      Set.of(
          "authorization",
          "accept-encoding",
          "connection",
          "content-length",
          "host",
          "keep-alive",
          "proxy-connection",
          "te",
          "transfer-encoding",
          "upgrade");

  /** A header that a user gave, checked so that it can be nothing but that one header. */
  public static Pair header(String name, String value) {
    if (!HEADER_NAME.matcher(name).matches()) {
      throw new IllegalArgumentException(
          "A header name must be one word, such as X-Tenant, with no colon or space.");
    }
    String lowerCase = name.toLowerCase(Locale.ROOT);
    if (RESERVED_HEADERS.contains(lowerCase)) {
      throw new IllegalArgumentException(
          "The client manages the "
              + name
              + " header itself. For a key, use secureApiKey or previewApiKey.");
    }
    String stripped = value.strip();
    if (!HEADER_VALUE.matcher(stripped).matches()) {
      throw new IllegalArgumentException(
          "The value of header " + name + " must be one line of printable ASCII.");
    }
    return new Pair(lowerCase, stripped);
  }

  /** The values of each name, in order. */
  public static Map<String, List<String>> byName(List<Pair> pairs) {
    return pairs.stream()
        .collect(groupingBy(Pair::name, mapping(Pair::value, toUnmodifiableList())));
  }

  /** Leaves the value out, as it may be a secret or a visitor's input. */
  @Override
  public String toString() {
    return name;
  }
}
