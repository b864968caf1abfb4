package dev.deliverysdk.testkit;

import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import wiremock.com.fasterxml.jackson.databind.JsonNode;
import wiremock.com.fasterxml.jackson.databind.node.ObjectNode;

/** A request's query, checked against what its endpoint takes. Mistakes throw {@link ApiError}. */
final class Parameters {
  /** Every parameter of the API that is no filter. */
  static final List<String> OPTIONS =
      List.of(
          "language",
          "elements",
          "excludeElements",
          "order",
          "depth",
          "skip",
          "limit",
          "includeTotalCount");

  private final ReceivedRequest request;
  private final List<Filter> filters = new ArrayList<>();
  private final Map<String, String> options = new HashMap<>();
  final Order order;
  final int depth;
  final int skip;
  final int limit;
  final boolean includeTotalCount;

  /**
   * Parses the query.
   *
   * @param filterable the properties that this endpoint can filter by
   * @param accepted the other parameters that it takes
   */
  Parameters(ReceivedRequest request, Predicate<Property> filterable, String... accepted) {
    this.request = request;
    request
        .parameters()
        .forEach(
            (key, values) -> {
              if (key.startsWith("system.") || key.startsWith("elements.")) {
                for (String value : values) {
                  Filter filter = new Filter(key, value);
                  requireSupported(filterable.test(filter.property), key);
                  filters.add(filter);
                }
              } else if (OPTIONS.contains(key)) {
                requireSupported(List.of(accepted).contains(key), key);
                options.put(key, values.get(values.size() - 1));
              }
            });
    if (options.containsKey("elements") && options.containsKey("excludeElements")) {
      throw ApiError.badRequest(
          "The parameters 'elements' and 'excludeElements' cannot be combined.");
    }
    order = option("order").map(Order::parse).orElse(Order.DEFAULT);
    depth = count("depth", 1);
    limit = count("limit", 0);
    int skipAsked = count("skip", 0);
    skip = options.containsKey("limit") ? skipAsked : 0;
    includeTotalCount = flag("includeTotalCount");
  }

  Optional<String> option(String name) {
    return Optional.ofNullable(options.get(name));
  }

  boolean filtersBy(String systemProperty) {
    return filters.stream()
        .anyMatch(filter -> filter.property.equals(new Property(true, systemProperty)));
  }

  boolean matches(Variant variant) {
    for (Filter filter : filters) {
      if (!filter.matches(variant)) {
        return false;
      }
    }
    return true;
  }

  /** Turns a map of elements into the one that was asked for. */
  UnaryOperator<JsonNode> projection() {
    Optional<List<String>> kept = option("elements").map(list -> List.of(list.split(",")));
    Optional<List<String>> dropped =
        option("excludeElements").map(list -> List.of(list.split(",")));
    return elements ->
        kept.<JsonNode>map(names -> Json.copy(elements).retain(names))
            .or(() -> dropped.map(names -> Json.copy(elements).remove(names)))
            .orElse(elements);
  }

  /** The part of a listing that {@code skip} and {@code limit} select. */
  <T> List<T> page(List<T> all) {
    List<T> rest = all.subList(Math.min(skip, all.size()), all.size());
    return limit == 0 ? rest : rest.subList(0, Math.min(limit, rest.size()));
  }

  ObjectNode pagination(List<?> all, URI baseUrl) {
    int count = page(all).size();
    ObjectNode pagination = Json.object().put("skip", skip).put("limit", limit).put("count", count);
    if (includeTotalCount) {
      pagination.put("total_count", all.size());
    }
    return pagination.put(
        "next_page", skip + count < all.size() ? baseUrl + targetWithSkip(skip + count) : "");
  }

  Optional<String> token() {
    return request.header(Tokens.HEADER).filter(token -> !token.isEmpty());
  }

  private String targetWithSkip(int next) {
    StringBuilder target = new StringBuilder(request.path()).append('?');
    request
        .parameters()
        .forEach(
            (key, values) -> {
              if (!key.equals("skip")) {
                values.forEach(
                    value ->
                        target.append(escape(key)).append('=').append(escape(value)).append('&'));
              }
            });
    return target.append("skip=").append(next).toString();
  }

  private static String escape(String text) {
    return Pattern.compile("%..")
        .matcher(Urls.encode(text))
        .replaceAll(escape -> escape.group().toLowerCase(Locale.ROOT));
  }

  private int count(String name, int otherwise) {
    String value = options.getOrDefault(name, String.valueOf(otherwise));
    if (!value.matches("\\d{1,10}") || Long.parseLong(value) > Integer.MAX_VALUE) {
      throw ApiError.badRequest(
          "The parameter '" + name + "' must be a whole number from 0 up, not '" + value + "'.");
    }
    return Integer.parseInt(value);
  }

  private boolean flag(String name) {
    String value = options.getOrDefault(name, "false");
    if (!value.matches("(?i)true|false")) {
      throw ApiError.badRequest(
          "The parameter '" + name + "' must be true or false, not '" + value + "'.");
    }
    return Boolean.parseBoolean(value);
  }

  private static void requireSupported(boolean supported, String key) {
    if (!supported) {
      throw ApiError.badRequest("This endpoint does not take the parameter '" + key + "'.");
    }
  }
}
