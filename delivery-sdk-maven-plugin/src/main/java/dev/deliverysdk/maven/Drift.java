package dev.deliverysdk.maven;

import dev.deliverysdk.schema.ContentType;
import dev.deliverysdk.schema.ElementDefinition;
import dev.deliverysdk.schema.TaxonomyGroup;
import dev.deliverysdk.schema.TaxonomyTerm;
import dev.deliverysdk.schema.TermTree;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;

/** Says how an environment differs from its saved schema. Order makes no difference. */
final class Drift {
  private Drift() {}

  /**
   * A definition, reduced to what can differ.
   *
   * @param parts by their label in a message
   */
  private record Node(Map<String, String> facts, SortedMap<String, Node> parts) {
    Node() {
      this(new TreeMap<>(), new TreeMap<>());
    }

    Node add(String kind, String codename, String name) {
      Node part = new Node();
      part.facts.put("name", name);
      parts.put(kind + " " + Schema.quote(codename), part);
      return part;
    }
  }

  static List<String> between(Schema saved, Schema live) {
    Schema comparable =
        saved.taxonomies().isPresent() ? live : new Schema(live.types(), Optional.empty());
    List<String> differences = new ArrayList<>();
    compare("", treeOf(saved), treeOf(comparable), differences);
    return differences;
  }

  private static void compare(String path, Node saved, Node live, List<String> differences) {
    saved.facts.forEach(
        (fact, was) -> {
          String is = live.facts.getOrDefault(fact, "");
          if (!was.equals(is)) {
            differences.add(
                "%s: %s changed from %s to %s"
                    .formatted(path, fact, Schema.quote(was), Schema.quote(is)));
          }
        });
    Set<String> labels = new TreeSet<>(saved.parts.keySet());
    labels.addAll(live.parts.keySet());
    for (String label : labels) {
      String partPath = path.isEmpty() ? label : path + ", " + label;
      Node was = saved.parts.get(label);
      Node is = live.parts.get(label);
      if (was == null || is == null) {
        differences.add(partPath + (was == null ? ": added" : ": removed"));
      } else {
        compare(partPath, was, is, differences);
      }
    }
  }

  private static Node treeOf(Schema schema) {
    Node root = new Node();
    for (ContentType type : schema.types()) {
      Node typeNode = root.add("type", type.codename(), type.name());
      for (ElementDefinition element : type.elements().values()) {
        Node node = typeNode.add("element", element.codename(), element.name());
        node.facts.put("kind", element.type());
        node.facts.put("taxonomy group", element.taxonomyGroup().orElse(""));
        element.options().forEach(option -> node.add("option", option.codename(), option.name()));
      }
    }
    for (TaxonomyGroup group : schema.knownTaxonomies()) {
      addTerms(root.add("taxonomy", group.codename(), group.name()), group);
    }
    return root;
  }

  /** Keeps all terms directly under their group, so that a move is not a removal. */
  private static void addTerms(Node group, TermTree parent) {
    for (TaxonomyTerm term : parent.terms()) {
      group.add("term", term.codename(), term.name()).facts.put("parent", parent.codename());
      addTerms(group, term);
    }
  }
}
