package dev.deliverysdk.maven;

import dev.deliverysdk.schema.ContentType;
import dev.deliverysdk.schema.ElementDefinition;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An entry of {@code linkedTypes}: the content types that one linked items element holds.
 *
 * @param targets codenames, in order
 */
record Narrowing(String type, String element, List<String> targets) {
  /** Checks the entries against the schema, so that none goes on applying to nothing. */
  static List<Narrowing> of(Map<String, @Nullable String> entries, Schema schema) {
    Map<String, ContentType> types = new HashMap<>();
    schema.types().forEach(type -> types.put(type.codename(), type));
    return entries.keySet().stream().sorted().map(key -> of(key, entries.get(key), types)).toList();
  }

  private static Narrowing of(String key, @Nullable String value, Map<String, ContentType> types) {
    String[] path = key.split("\\.", -1);
    if (path.length != 2) {
      throw misfit(key, "must be named type.element, as in <article.author>");
    }
    ContentType type = types.get(path[0]);
    if (type == null) {
      throw misfit(key, "is for type \"" + path[0] + "\", which the schema lacks");
    }
    List<String> linking =
        type.elements().values().stream()
            .filter(element -> element.type().equals(ElementKind.LINKED_ITEMS))
            .map(ElementDefinition::codename)
            .toList();
    if (!linking.contains(path[1])) {
      throw misfit(key, "is for none of that type's linked items elements, which are " + linking);
    }
    List<String> targets =
        Stream.of((value == null ? "" : value).split("[,\\s]+"))
            .filter(target -> !target.isEmpty())
            .distinct()
            .sorted()
            .toList();
    if (targets.isEmpty()) {
      throw misfit(key, "is empty, and needs the codename of a type");
    }
    for (String target : targets) {
      if (!types.containsKey(target)) {
        throw misfit(key, "names type \"" + target + "\", which the schema lacks");
      }
    }
    return new Narrowing(path[0], path[1], targets);
  }

  private static IllegalArgumentException misfit(String key, String problem) {
    return new IllegalArgumentException("In linkedTypes, <" + key + "> " + problem + ".");
  }
}
