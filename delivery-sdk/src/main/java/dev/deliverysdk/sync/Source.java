package dev.deliverysdk.sync;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.deliverysdk.DeliveryApiException;
import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.content.ContentItem;
import dev.deliverysdk.internal.mapping.Surroundings;
import dev.deliverysdk.internal.wire.Request;
import dev.deliverysdk.query.FeedQuery;
import dev.deliverysdk.query.Field;
import dev.deliverysdk.query.Page;
import dev.deliverysdk.query.Query;
import dev.deliverysdk.schema.Language;
import dev.deliverysdk.sync.ItemStore.Entry;
import dev.failsafe.RateLimiter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads what a copy needs from the API, at a steady pace and past every cache. */
record Source(DeliveryClient client, RateLimiter<?> pace, Set<String> types, int depth) {
  /**
   * Stands for the ID of an item that an entry names but that isn't published. Its codename is no
   * substitute, since a draft can be renamed without a word from Sync.
   */
  static final String UNKNOWN_ITEM = "unknown";

  static final int TOO_MANY_ITEMS = 6;

  // What a list of IDs or codenames may take of the 2,000 characters of a URL.
  private static final int MAX_LIST_LENGTH = 1500;
  private static final String NO_ELEMENTS = "_";
  private static final Logger LOG = LoggerFactory.getLogger(ContentCopy.class);

  <R> R fetch(Query<R> query) {
    sleep(pace.reservePermit());
    return client.fetch(query);
  }

  /** An interrupt ends the sleep and stays set, for the client or the caller to act on. */
  static void sleep(Duration time) {
    try {
      NANOSECONDS.sleep(NANOSECONDS.convert(time));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** The codenames of the active languages, sorted. */
  List<String> languages() {
    // The CDN cannot be told to wait for this endpoint, but it has no old copy of a new URL.
    return fetch(Query.languages().where(Field.ID.neq(UUID.randomUUID().toString())).skipCache())
        .items()
        .stream()
        .map(Language::codename)
        .sorted()
        .toList();
  }

  /** A page of the feed. It only lists the items, since it cannot bring what they link to. */
  Page<ContentItem> feed(String language, String token) {
    FeedQuery<ContentItem> feed =
        Query.feed().languageWithoutFallbacks(language).elements(NO_ELEMENTS);
    feed = types.isEmpty() ? feed : feed.where(Field.TYPE.in(types));
    feed = token.isEmpty() ? feed : feed.resumeFrom(token);
    return fetch(feed.skipCache().waitForNewContent());
  }

  /** The entries for those of one batch of IDs that exist and belong in the copy. */
  List<Entry> entries(String language, List<String> ids, String export) {
    List<Surroundings> items =
        items(language, ids, depth)
            .filter(item -> types.isEmpty() || types.contains(item.system().type()))
            .map(item -> Surroundings.of(item, depth))
            .toList();
    Map<String, String> idsByCodename =
        idsOf(language, items.stream().flatMap(item -> item.absent().stream()).distinct().toList());
    List<Entry> entries = new ArrayList<>();
    for (Surroundings item : items) {
      Set<String> dependencies = new HashSet<>(item.ids());
      item.absent()
          .forEach(name -> dependencies.add(idsByCodename.getOrDefault(name, UNKNOWN_ITEM)));
      entries.add(new Entry(item.item(), dependencies, export));
    }
    return entries;
  }

  /** Splits IDs or codenames into lists that each fit a URL. */
  static List<List<String>> batches(Collection<String> values) {
    return Request.inBatches(values, MAX_LIST_LENGTH);
  }

  /** Past the API's cap on items, it halves the batch, and for a single item lowers the depth. */
  private Stream<ContentItem> items(String language, List<String> ids, int levels) {
    var query = Query.items().languageWithoutFallbacks(language).where(Field.ID.in(ids));
    try {
      return fetch(query.depth(levels).skipCache().waitForNewContent()).items().stream();
    } catch (DeliveryApiException e) {
      int half = ids.size() / 2;
      if (e.errorCode().orElse(0) != TOO_MANY_ITEMS || (half == 0 && levels == 0)) {
        throw e;
      }
      if (half == 0) {
        LOG.warn(
            "The item {} links to too many items, so it is copied at depth {}.",
            ids.get(0),
            levels - 1);
        return items(language, ids, levels - 1);
      }
      return Stream.concat(
          items(language, ids.subList(0, half), levels),
          items(language, ids.subList(half, ids.size()), levels));
    }
  }

  /** Follows fallbacks, so it finds untranslated items as well as those beyond the depth. */
  private Map<String, String> idsOf(String language, List<String> codenames) {
    var query = Query.items().language(language).depth(0).elements(NO_ELEMENTS);
    Map<String, String> ids = new HashMap<>();
    for (List<String> batch : batches(codenames)) {
      fetch(query.skipCache().waitForNewContent().byCodenames(batch))
          .forEach(item -> ids.put(item.system().codename(), item.system().id()));
    }
    return ids;
  }
}
