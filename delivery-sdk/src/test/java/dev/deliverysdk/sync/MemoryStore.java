package dev.deliverysdk.sync;

import dev.deliverysdk.content.ContentItem;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * Both places of a copy. {@link #onStep} runs around each write, where a test may crash or edit.
 */
final class MemoryStore implements ItemStore, Checkpoint {
  final Map<ItemKey, Entry> entries = new ConcurrentHashMap<>();
  Optional<String> checkpoint = Optional.empty();
  Runnable onStep = () -> {};

  @Override
  public void put(List<Entry> batch) {
    batch.forEach(entry -> step(() -> entries.put(entry.key(), entry)));
  }

  @Override
  public void remove(List<ItemKey> keys) {
    keys.forEach(key -> step(() -> entries.remove(key)));
  }

  @Override
  public Stream<ItemKey> dependingOn(Set<String> dependencies) {
    return List.copyOf(entries.values()).stream()
        .filter(entry -> !Collections.disjoint(entry.dependencies(), dependencies))
        .map(Entry::key);
  }

  @Override
  public void retainExport(String export) {
    step(() -> entries.values().removeIf(entry -> !entry.export().equals(export)));
  }

  @Override
  public Optional<String> load() {
    return checkpoint;
  }

  @Override
  public void save(String text) {
    step(() -> checkpoint = Optional.of(text));
  }

  Stream<ContentItem> items() {
    return entries.values().stream().map(Entry::item);
  }

  private void step(Runnable write) {
    onStep.run();
    write.run();
    onStep.run();
  }
}
