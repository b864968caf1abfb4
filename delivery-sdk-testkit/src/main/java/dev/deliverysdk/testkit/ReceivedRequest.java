package dev.deliverysdk.testkit;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * A request as it reached the API. Immutable. {@link #toString} leaves out the headers, so it shows
 * no key.
 *
 * @param method such as {@code GET}
 * @param target the path and query as sent, but for a stray {@code %}, which is escaped
 * @param headers by name, whatever its case
 * @param time when it arrived
 */
public record ReceivedRequest(
    String method, String target, Map<String, String> headers, Instant time) {
  /** Copies the headers. */
  public ReceivedRequest {
    Map<String, String> anyCase = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    anyCase.putAll(headers);
    headers = Collections.unmodifiableMap(anyCase);
  }

  /** The path as sent, which includes the environment ID. */
  public String path() {
    return target.split("\\?", 2)[0];
  }

  /** The decoded query parameters in the order sent. One without a value has the value "". */
  public Map<String, List<String>> parameters() {
    Map<String, List<String>> parameters = new LinkedHashMap<>();
    for (String pair : rawParameters()) {
      String[] parts = pair.split("=", 2);
      parameters
          .computeIfAbsent(Urls.decodeQuery(parts[0]), unused -> new ArrayList<>())
          .add(parts.length == 2 ? Urls.decodeQuery(parts[1]) : "");
    }
    return parameters;
  }

  /** The value of a header, whatever the case of its name. */
  public Optional<String> header(String name) {
    return Optional.ofNullable(headers.get(name));
  }

  @Override
  public String toString() {
    return method + " " + target;
  }

  List<String> rawParameters() {
    String query = target.substring(Math.min(path().length() + 1, target.length()));
    return Stream.of(query.split("&")).filter(pair -> !pair.isEmpty()).toList();
  }
}
