package dev.deliverysdk.internal.mapping;

import dev.deliverysdk.content.ContentItem;
import java.lang.reflect.RecordComponent;
import java.util.ArrayDeque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Answers which records a model can lead to through its links. */
final class LinkGraph {
  /** Kept, because every link of every record walks the graph, and reflection is slow. */
  private static final ClassValue<Edges> EDGES =
      new ClassValue<>() {
        @Override
        protected Edges computeValue(Class<?> type) {
          Stream<RecordComponent> components =
              type.isRecord() ? Stream.of(type.getRecordComponents()) : Stream.empty();
          return new Edges(
              Model.recordsOf(type),
              components.map(Declaration::of).filter(Declaration::isLink).distinct().toList());
        }
      };

  private record Edges(List<Class<?>> records, List<Declaration> links) {}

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

  /** The records and open types that a type stands for or links to, at any depth. */
  static Set<Class<?>> reachable(Class<?> start, Predicate<Declaration> followed) {
    Set<Class<?>> seen = new LinkedHashSet<>();
    Queue<Class<?>> queue = new ArrayDeque<>(List.of(start));
    while (!queue.isEmpty()) {
      Class<?> type = queue.remove();
      if (!seen.add(type)) {
        continue;
      }
      Edges edges = EDGES.get(type);
      queue.addAll(edges.records());
      for (Declaration link : edges.links()) {
        if (followed.test(link)) {
          queue.add(link.valueType());
        }
      }
    }
    return seen;
  }
}
