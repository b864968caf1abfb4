package dev.deliverysdk.query;

import dev.deliverysdk.internal.mapping.Projection;
import dev.deliverysdk.internal.wire.Pair;
import dev.deliverysdk.internal.wire.Request;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** The changes to a request that several kinds of query share. */
final class Edits {
  /** Has no operator, so it differs from every filter that a {@link Field} makes. */
  static final String ONLY_LANGUAGE = "system.language";

  static final String ORDER = "order";

  private Edits() {}

  @SuppressWarnings("unchecked") // Each query names its own type as Q, and returns it from with().
  static <Q> Q apply(ContentOptions<Q> options, UnaryOperator<Request> edit) {
    Query<?> query = (Query<?>) options;
    return (Q) query.with(edit.apply(query.request));
  }

  static Request language(Request request, String codename) {
    if (codename.isBlank()) {
      throw new IllegalArgumentException(
          "The language is blank. For the default language, give none.");
    }
    return request.without(ONLY_LANGUAGE).with(Request.LANGUAGE, codename);
  }

  static Request projection(Request request, String parameter, Collection<String> codenames) {
    if (!request.endpoint().selectsElements()) {
      throw new IllegalArgumentException(request + " has no elements to select.");
    }
    codenames.forEach(Values::elementCodename);
    return request
        .without(Projection.KEEP)
        .without(Projection.DROP)
        .with(parameter, Values.list(parameter, codenames));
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
      requireField(request, filter.toString());
      filtered = filter.addTo(filtered);
    }
    return filtered;
  }

  static Request order(Request request, Order order) {
    requireField(request, order.toString());
    return request.with(ORDER, order.toString());
  }

  /**
   * Only item listings know every field, and what the API does with an unknown one is undefined.
   */
  private static void requireField(Request request, String key) {
    if (request.endpoint().listsItems()) {
      return;
    }
    List<Field> known =
        switch (request.endpoint()) {
          case LANGUAGES -> List.of(Field.ID, Field.NAME, Field.CODENAME);
          case ITEM_USED_IN, ASSET_USED_IN ->
              List.of(
                  Field.TYPE,
                  Field.COLLECTION,
                  Field.WORKFLOW,
                  Field.WORKFLOW_STEP,
                  Field.LANGUAGE);
          default -> throw new IllegalArgumentException(request + " cannot be filtered or sorted.");
        };
    String property = key.substring(0, key.indexOf('['));
    if (known.stream().noneMatch(field -> field.property.equals(property))) {
      throw new IllegalArgumentException(
          request + " has no field " + property + ". Use one of " + known + ".");
    }
  }
}
