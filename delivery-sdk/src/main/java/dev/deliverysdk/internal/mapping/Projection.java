package dev.deliverysdk.internal.mapping;

import static java.util.stream.Collectors.joining;

import dev.deliverysdk.internal.wire.Environment;
import dev.deliverysdk.internal.wire.Request;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The elements that a request asked the API to keep or to drop, as comma-separated codenames, and
 * how many links deep it asked.
 */
public record Projection(@Nullable String kept, @Nullable String dropped, int depth) {
  public static final String KEEP = "elements";
  public static final String DROP = "excludeElements";

  /** The API cannot be sent an empty list, but ignores a codename that it does not know. */
  private static final String NO_ELEMENT = "_";

  public static Projection of(Request request) {
    String depth = request.parameter("depth");
    return new Projection(
        request.parameter(KEEP),
        request.parameter(DROP),
        depth != null && depth.matches("\\d{1,10}")
            ? (int) Math.min(Long.parseLong(depth), Integer.MAX_VALUE)
            : 1);
  }

  /** Lists the elements of these models, unless one is open or the list would crowd the URL. */
  static Optional<String> usedBy(Set<Class<?>> models) {
    if (models.stream().anyMatch(Model::isOpen)) {
      return Optional.empty();
    }
    String list =
        ModelPlan.ofLinked(models).stream()
            .flatMap(plan -> plan.slots().keySet().stream())
            .distinct()
            .sorted()
            .collect(joining(","));
    return Optional.of(list.isEmpty() ? NO_ELEMENT : list)
        .filter(codenames -> Request.encode(codenames).length() <= Environment.MAX_URL_LENGTH / 2);
  }

  boolean removes(String codename) {
    return (kept != null && !lists(kept, codename))
        || (dropped != null && lists(dropped, codename));
  }

  private static boolean lists(String codenames, String codename) {
    return ("," + codenames + ",").contains("," + codename + ",");
  }
}
