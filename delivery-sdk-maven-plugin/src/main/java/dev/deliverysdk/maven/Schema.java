package dev.deliverysdk.maven;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.deliverysdk.schema.ContentType;
import dev.deliverysdk.schema.TaxonomyGroup;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * An environment's definitions, each list in the order of its codenames.
 *
 * @param taxonomies absent if they are not known, as from a saved response of types
 */
record Schema(List<ContentType> types, Optional<List<TaxonomyGroup>> taxonomies) {
  Schema {
    types = sorted(types, ContentType::codename, "content type");
    taxonomies = taxonomies.map(all -> sorted(all, TaxonomyGroup::codename, "taxonomy group"));
  }

  List<TaxonomyGroup> knownTaxonomies() {
    return taxonomies.orElse(List.of());
  }

  /** Makes an editor's text fit for a message. */
  static String quote(String text) {
    return TextNode.valueOf(text).toString();
  }

  @Override
  public String toString() {
    return types.size() + " content types and " + knownTaxonomies().size() + " taxonomy groups";
  }

  private static <T> List<T> sorted(List<T> all, Function<T, String> codename, String kind) {
    SortedMap<String, T> sorted = new TreeMap<>();
    for (T each : all) {
      if (sorted.put(codename.apply(each), each) != null) {
        throw new IllegalArgumentException(
            "The schema has " + kind + " " + quote(codename.apply(each)) + " twice.");
      }
    }
    return List.copyOf(sorted.values());
  }
}
