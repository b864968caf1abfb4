package dev.deliverysdk.testkit;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An environment's items, and the edits that change them. Callers see to the locking. */
final class Content {
  final SyncLog syncLog = new SyncLog();
  final Schema schema;
  private final SortedMap<String, StoredItem> byCodename = new TreeMap<>();
  private final Map<String, StoredItem> byId = new HashMap<>();
  private final AssetFiles assets;

  Content(Seed seed, AssetFiles assets) {
    this.assets = assets;
    this.schema = new Schema(seed, syncLog::schemaChanged);
    String now = Json.now();
    seed.variants().forEach(variant -> save(variant, now));
  }

  /** In order of codename. */
  Collection<StoredItem> items() {
    return byCodename.values();
  }

  @Nullable StoredItem withCodename(String codename) {
    return byCodename.get(codename);
  }

  @Nullable StoredItem withId(String id) {
    return byId.get(id);
  }

  /** Stores a variant as the latest, and as the published one too if its step says so. */
  List<ItemEvent> save(Variant given, String now) {
    StoredItem item = itemFor(given);
    Variant variant = assets.localize(given.completed(item.id, schema.defaultLanguage(), now));
    schema.learn(variant);
    boolean isNew = item.latest.put(variant.language(), variant) == null;
    ItemEvent saved = new ItemEvent(Slot.PREVIEW, isNew ? "created" : "changed", variant);
    if (!variant.isPublished()) {
      return List.of(saved);
    }
    item.published.put(variant.language(), variant);
    return List.of(saved, new ItemEvent(Slot.PUBLISHED, "published", variant));
  }

  List<ItemEvent> change(String codename, @Nullable String language, UnaryOperator<TestItem> edit) {
    Variant before =
        variants(codename, Slot.PUBLISHED, requireNonNullElse(language, schema.defaultLanguage()))
            .get(0);
    Variant after = edit.apply(new TestItem(before.withoutSystem("last_modified"))).variant();
    if (!after.codename().equals(codename) || !after.language().equals(before.language())) {
      throw new IllegalArgumentException(
          "A change to \"" + codename + "\" must keep its codename and language");
    }
    return save(after, Json.now());
  }

  List<ItemEvent> publishLatest(String codename) {
    List<ItemEvent> events = new ArrayList<>();
    for (Variant latest : variants(codename, Slot.PREVIEW, null)) {
      Variant variant = moveToStep(latest, Variant.PUBLISHED_STEP, events);
      existing(codename).published.put(variant.language(), variant);
      events.add(new ItemEvent(Slot.PUBLISHED, "published", variant));
    }
    return events;
  }

  List<ItemEvent> unpublish(String codename, @Nullable String language) {
    StoredItem item = existing(codename);
    List<ItemEvent> events = new ArrayList<>();
    for (Variant variant : variants(codename, Slot.PUBLISHED, language)) {
      item.published.remove(variant.language());
      events.add(new ItemEvent(Slot.PUBLISHED, "unpublished", variant));
      if (item.latest.getOrDefault(variant.language(), variant).isPublished()) {
        moveToStep(variant, "archived", events);
      }
    }
    return events;
  }

  List<ItemEvent> delete(String codename) {
    StoredItem item = existing(codename);
    List<ItemEvent> events = eventsFor(item, "unpublished", "deleted");
    item.published.clear();
    item.latest.clear();
    return events;
  }

  /** References are by ID in the CMS, so they all follow a new codename. */
  List<ItemEvent> rename(String from, String to) {
    StoredItem item = existing(from);
    StoredItem occupant = byCodename.get(Names.requireCodename(to));
    if (occupant != null && !occupant.latest.isEmpty()) {
      throw new IllegalArgumentException("There is already an item \"" + to + "\"");
    }
    byCodename.remove(from);
    byCodename.put(to, item);
    for (Slot slot : Slot.values()) {
      item.in(slot).replaceAll((language, variant) -> variant.withSystem("codename", to));
      for (StoredItem other : items()) {
        other
            .in(slot)
            .replaceAll(
                (language, variant) ->
                    variant
                            .allElements()
                            .anyMatch(element -> References.items(element).contains(from))
                        ? variant.mapElements(
                            element -> References.withItemRenamed(element, from, to))
                        : variant);
      }
    }
    return eventsFor(item, "metadata_changed", "metadata_changed");
  }

  private Variant moveToStep(Variant before, String step, List<ItemEvent> events) {
    Variant after = before.withSystem("workflow_step", step);
    existing(after.codename()).latest.put(after.language(), after);
    if (!before.step().equals(step)) {
      events.add(new ItemEvent(Slot.PREVIEW, "workflow_step_changed", after, before.step()));
    }
    return after;
  }

  private static List<ItemEvent> eventsFor(
      StoredItem item, String publishedAction, String previewAction) {
    return Stream.concat(
            item.published.values().stream()
                .map(variant -> new ItemEvent(Slot.PUBLISHED, publishedAction, variant)),
            item.latest.values().stream()
                .map(variant -> new ItemEvent(Slot.PREVIEW, previewAction, variant)))
        .toList();
  }

  private StoredItem itemFor(Variant variant) {
    StoredItem item = byCodename.get(variant.codename());
    if (item != null && (variant.id().isEmpty() || variant.id().equals(item.id))) {
      return item;
    }
    if (item != null && !item.latest.isEmpty()) {
      throw new IllegalArgumentException(
          "Item \"" + variant.codename() + "\" has the ID " + item.id + ", not " + variant.id());
    }
    StoredItem owner = byId.get(variant.id());
    if (owner != null && !owner.latest.isEmpty()) {
      throw new IllegalArgumentException(
          "The ID " + variant.id() + " of \"" + variant.codename() + "\" belongs to another item");
    }
    StoredItem created =
        new StoredItem(variant.id().isEmpty() ? freeId(variant.codename()) : variant.id());
    byCodename.put(variant.codename(), created);
    byId.put(created.id, created);
    return created;
  }

  // A renamed item keeps the ID that came from its old codename.
  private String freeId(String codename) {
    String id = Names.id(codename);
    while (byId.containsKey(id)) {
      id = Names.id(id);
    }
    return id;
  }

  private StoredItem existing(String codename) {
    StoredItem item = byCodename.get(codename);
    if (item == null || item.latest.isEmpty()) {
      throw new IllegalArgumentException("There is no item \"" + codename + "\"");
    }
    return item;
  }

  /** The variant in one language, or all if that is null. At least one. */
  private List<Variant> variants(String codename, Slot slot, @Nullable String language) {
    List<Variant> found =
        existing(codename).in(slot).values().stream()
            .filter(variant -> language == null || variant.language().equals(language))
            .toList();
    if (found.isEmpty()) {
      throw new IllegalArgumentException(
          "Item \""
              + codename
              + "\" is not published"
              + (language == null ? "" : " in " + language));
    }
    return found;
  }
}
