package dev.deliverysdk.sync;

import static java.util.stream.Collectors.toSet;

import dev.deliverysdk.DeliveryApiException;
import dev.deliverysdk.content.ContentChange;
import dev.deliverysdk.content.ContentItem;
import dev.deliverysdk.internal.wire.Durations;
import dev.deliverysdk.query.Page;
import dev.deliverysdk.query.Query;
import dev.deliverysdk.query.SyncPage;
import dev.deliverysdk.sync.ContentCopy.Progress;
import dev.deliverysdk.sync.ItemStore.Entry;
import dev.deliverysdk.sync.ItemStore.ItemKey;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * One run of {@link ContentCopy#update}.
 *
 * <p>The feed and Sync only say which items to look at. Both hand their keys to {@link #refresh},
 * which stores what the API has now and removes what it hasn't. So the two give the same content,
 * and a step may be repeated. The checkpoint is saved after each step, so a crash loses nothing.
 */
final class Update {
  // Bounds the changes and keys in memory, and the work that a crash repeats.
  private static final int STEP = 1000;
  // The API applies a change of type or language item by item, for hours, and reports none of that.
  private static final Duration SCHEMA_SETTLES_IN = Duration.ofHours(6);

  record Settings(
      Source source,
      ItemStore store,
      Checkpoint checkpoint,
      SortedSet<String> languages,
      Duration exportInterval,
      Consumer<Progress> listener) {
    /** A copy that was made with other values of these is exported again. */
    String summary() {
      return List.of(
              languages,
              source.types(),
              source.depth(),
              exportInterval,
              source.client().isPreview())
          .toString();
    }
  }

  private final Settings settings;
  private final Source source;
  private final ItemStore store;
  private long stored;
  private long removed;

  Update(Settings settings) {
    this.settings = settings;
    this.source = settings.source();
    this.store = settings.store();
  }

  Progress run() {
    Optional<Position> saved =
        settings
            .checkpoint()
            .load()
            .flatMap(Position::parse)
            .filter(position -> position.settings().equals(settings.summary()))
            .filter(
                position -> position.exporting() || Instant.now().isBefore(position.nextExport()));
    if (saved.isPresent()) {
      try {
        return runFrom(saved.get());
      } catch (DeliveryApiException e) {
        // Once a token is refused, only an export can tell what has changed since.
        if (!isRefusedToken(e)) {
          throw e;
        }
      }
    }
    return runFrom(beginExport(settings.exportInterval()));
  }

  private Progress runFrom(Position start) {
    Position position = start.exporting() ? export(start) : start;
    while (true) {
      List<ContentChange> changes = new ArrayList<>();
      SyncPage page = new SyncPage(List.of(), position.syncToken());
      do {
        page = source.fetch(page.next());
        changes.addAll(page.changes());
      } while (!page.isCaughtUp() && changes.size() < STEP);

      if (changes.stream().anyMatch(Update::isSchemaChange)) {
        position = export(beginExport(Durations.min(SCHEMA_SETTLES_IN, settings.exportInterval())));
      } else {
        apply(changes, position.export());
        position = save(position.followingFrom(page.token()));
        if (page.isCaughtUp()) {
          return progress(position);
        }
      }
    }
  }

  private Position beginExport(Duration untilNext) {
    String token = source.fetch(Query.syncInit()).token();
    String export = UUID.randomUUID().toString();
    return new Position(
        settings.summary(), export, token, true, "", "", Instant.now().plus(untilNext));
  }

  private Position export(Position start) {
    for (String language : languages()) {
      if (language.compareTo(start.language()) < 0) {
        continue;
      }
      Optional<String> token =
          Optional.of(language.equals(start.language()) ? start.feedToken() : "");
      while (token.isPresent()) {
        save(start.exportingAt(language, token.get()));
        Page<ContentItem> page = source.feed(language, token.get());
        refresh(
            page.items().stream().map(item -> new ItemKey(item.system().id(), language)),
            start.export());
        token = page.continuation();
      }
    }
    store.retainExport(start.export());
    return save(start.followingFrom(start.syncToken()));
  }

  private Collection<String> languages() {
    List<String> active = source.languages();
    if (!active.containsAll(settings.languages())) {
      throw new IllegalStateException(
          "The copy is for the languages %s, but the environment has %s."
              .formatted(settings.languages(), active));
    }
    return settings.languages().isEmpty() ? active : settings.languages();
  }

  private void apply(List<ContentChange> changes, String export) {
    Set<ItemKey> changed = new HashSet<>();
    Set<String> dependencies = new HashSet<>();
    for (ContentChange change : changes) {
      if (change instanceof ContentChange.Item item) {
        String language = item.system().language();
        if (allows(settings.languages(), language)
            && allows(source.types(), item.system().type())) {
          changed.add(new ItemKey(item.id(), language));
        }
        dependencies.addAll(List.of(item.id(), Source.UNKNOWN_ITEM));
      }
    }
    if (!dependencies.isEmpty()) {
      try (Stream<ItemKey> parents = store.dependingOn(dependencies)) {
        refresh(
            Stream.concat(changed.stream(), parents.filter(key -> !changed.contains(key))), export);
      }
    }
  }

  private void refresh(Stream<ItemKey> keys, String export) {
    for (Iterator<ItemKey> rest = keys.iterator(); rest.hasNext(); ) {
      Map<String, List<String>> idsByLanguage = new TreeMap<>();
      for (int count = 0; count < STEP && rest.hasNext(); count++) {
        ItemKey key = rest.next();
        idsByLanguage.computeIfAbsent(key.language(), unused -> new ArrayList<>()).add(key.id());
      }
      idsByLanguage.forEach(
          (language, ids) ->
              Source.batches(ids).forEach(batch -> refresh(language, batch, export)));
    }
  }

  private void refresh(String language, List<String> ids, String export) {
    List<Entry> entries = source.entries(language, ids, export);
    Set<ItemKey> found = entries.stream().map(Entry::key).collect(toSet());
    List<ItemKey> gone =
        ids.stream()
            .map(id -> new ItemKey(id, language))
            .filter(key -> !found.contains(key))
            .toList();
    if (!entries.isEmpty()) {
      store.put(entries);
      stored += entries.size();
    }
    if (!gone.isEmpty()) {
      store.remove(gone);
      removed += gone.size();
    }
  }

  private Position save(Position position) {
    settings.checkpoint().save(position.text());
    settings.listener().accept(progress(position));
    return position;
  }

  private Progress progress(Position position) {
    return new Progress(
        Optional.of(position.language()).filter(unused -> position.exporting()), stored, removed);
  }

  /** Choosing none means all, and a change that leaves the value out may have any. */
  private static boolean allows(Set<String> chosen, String value) {
    return chosen.isEmpty() || value.isEmpty() || chosen.contains(value);
  }

  /** Sync doesn't say which items these alter, and after a rename not even the old codename. */
  private static boolean isSchemaChange(ContentChange change) {
    return change instanceof ContentChange.Type
        || change instanceof ContentChange.Taxonomy
        || change instanceof ContentChange.Language;
  }

  /** The API documents code 107 for a malformed token, and nothing for one that has expired. */
  private static boolean isRefusedToken(DeliveryApiException e) {
    return e.isFromApi()
        && (e.status() == 400 || e.status() == 410)
        && e.errorCode().orElse(0) != Source.TOO_MANY_ITEMS;
  }
}
