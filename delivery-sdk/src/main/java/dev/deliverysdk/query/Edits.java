package dev.deliverysdk.query;

import dev.deliverysdk.internal.mapping.Projection;
import dev.deliverysdk.internal.wire.Pair;
import dev.deliverysdk.internal.wire.Request;
import java.util.Collection;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** The changes to a request that several kinds of query share. */
final class Edits {
  /** Has no operator, so it differs from every filter that a {@link Field} makes. */
  static final String ONLY_LANGUAGE = "system.language";

  private Edits() {}

  @SuppressWarnings("unchecked") // Each query names its own type as Q, and returns it from with().
  static <Q> Q apply(RequestOptions<Q> options, UnaryOperator<Request> edit) {
    Query<?> query = (Query<?>) options;
    return (Q) query.with(edit.apply(query.request));
  }

  static Request language(Request request, String codename) {
    if (codename.isBlank()) {
      throw new IllegalArgumentException(
          "The language is blank. For the default language, give none.");
    }
    return request.without(ONLY_LANGUAGE).with("language", codename);
  }

  static Request projection(Request request, String parameter, Collection<String> codenames) {
    codenames.forEach(Values::elementCodename);
    return request
        .without(Projection.KEEP)
        .without(Projection.DROP)
        .with(parameter, Values.list(parameter, codenames));
  }

  static Request parameter(Request request, String name, String value) {
    if (name.isBlank()) {
      throw new IllegalArgumentException("The parameter's name is blank.");
    }
    if (name.equalsIgnoreCase("skip") || name.equalsIgnoreCase("limit")) {
      throw new IllegalArgumentException(
          "Paging sets \"" + name + "\" itself. Use the query's method of that name.");
    }
    return request.with(name, value);
  }

  static Request continuation(Request request, String token) {
    if (token.isBlank()) {
      throw new IllegalArgumentException(
          "The continuation token is blank. Give one that the API returned, or start afresh.");
    }
    return request.withHeader(Pair.header(Request.CONTINUATION, token));
  }

  /** Keeps the listed elements, or all if there is no list. */
  static Request keepOnly(Request request, Optional<String> elements) {
    Request whole = request.without(Projection.KEEP).without(Projection.DROP);
    return elements.map(list -> whole.with(Projection.KEEP, list)).orElse(whole);
  }

  static Request depth(Request request, int depth) {
    return request.with("depth", Integer.toString(Values.atLeast(0, depth, "depth")));
  }

  static Request filters(Request request, Collection<Filter> filters) {
    Request filtered = request;
    for (Filter filter : filters) {
      filtered = filter.addTo(filtered);
    }
    return filtered;
  }
}
