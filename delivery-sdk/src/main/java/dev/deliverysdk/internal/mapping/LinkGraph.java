package dev.deliverysdk.internal.mapping;

import dev.deliverysdk.content.ContentItem;
import java.util.ArrayDeque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.function.Predicate;

/** Answers which classes a model can lead to through its links. */
final class LinkGraph {
  /** Kept, because every link of every model walks the graph, and reflection is slow. */
  private static final ClassCache<Edges> EDGES =
      new ClassCache<>(type -> new Edges(Model.classesOf(type), linksOf(type)));

  private record Edges(List<Class<?>> classes, List<Declaration> links) {}

  private LinkGraph() {}

  /** Whether content could link from {@code target} back to {@code owner}. */
  static boolean mayLeadBack(Class<?> target, Class<?> owner) {
    return reachable(target, link -> true).stream()
        .anyMatch(type -> type == owner || (Model.isOpen(type) && type != ContentItem.class));
  }

  /** Whether it could do so with no list on the way, which alone can be filled in later. */
  static boolean leadsBackWithoutList(Class<?> target, Class<?> owner) {
    return reachable(target, Declaration::isSingular).contains(owner);
  }

  /** The classes and open types that a type stands for or links to, at any depth. */
  static Set<Class<?>> reachable(Class<?> start, Predicate<Declaration> followed) {
    Set<Class<?>> seen = new LinkedHashSet<>();
    Queue<Class<?>> queue = new ArrayDeque<>(List.of(start));
    while (!queue.isEmpty()) {
      Class<?> type = queue.remove();
      if (!seen.add(type)) {
        continue;
      }
      Edges edges = EDGES.get(type);
      queue.addAll(edges.classes());
      for (Declaration link : edges.links()) {
        if (followed.test(link)) {
          queue.add(link.valueType());
        }
      }
    }
    return seen;
  }

  private static List<Declaration> linksOf(Class<?> type) {
    List<Property> properties =
        Model.isConcrete(type) ? ModelClass.of(type).properties() : List.of();
    return properties.stream().map(Declaration::of).filter(Declaration::isLink).distinct().toList();
  }
}
