package dev.deliverysdk.sync;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.DeliveryException;
import dev.deliverysdk.cache.DeliveryCache;
import dev.deliverysdk.content.ContentChange;
import dev.deliverysdk.content.ContentItem;
import dev.deliverysdk.query.Query;
import dev.deliverysdk.query.SyncPage;
import dev.deliverysdk.retry.DeliveryRetryPolicy;
import dev.deliverysdk.testkit.Fault;
import dev.deliverysdk.testkit.LocalDeliveryApi;
import dev.deliverysdk.testkit.LocalDeliveryApiBuilder;
import dev.deliverysdk.testkit.TestItem;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Editors work at random, also in the middle of updates, while requests fail and the process
 * crashes. The CDN never refreshes by itself and the client has a cache. One undisturbed update
 * must then leave each item exactly as the API gives it when it is asked for alone.
 */
class ContentCopyPropertyTest {
  private static final List<String> LANGUAGES = List.of("de", "default", "es");
  private static final int CODENAMES = 10;

  private final MemoryStore store = new MemoryStore();
  private final Map<String, String> ids = new HashMap<>();
  private Random random;
  private LocalDeliveryApi api;
  private int edits;

  private static final class Crash extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  /** Reports an edit of the schema as the API does: with no word of the items that it altered. */
  private record SchemaChanges(DeliveryClient client) implements DeliveryClient {
    static final List<ContentChange> KINDS =
        List.of(
            ContentChange.type("a_type"),
            ContentChange.taxonomy("a_group"),
            ContentChange.language("a_language"));

    @Override
    @SuppressWarnings("unchecked") // A SyncPage is replaced by another.
    public <R> R fetch(Query<R> query) {
      R result = client.fetch(query);
      return result instanceof SyncPage page
          ? (R)
              new SyncPage(
                  page.changes().stream().map(SchemaChanges::disguised).toList(), page.token())
          : result;
    }

    private static ContentChange disguised(ContentChange change) {
      return KINDS.stream()
          .filter(kind -> kind.name().equals(change.name()))
          .findAny()
          .orElse(change);
    }

    @Override
    public <R> CompletableFuture<R> fetchAsync(Query<R> query) {
      throw new UnsupportedOperationException();
    }

    @Override
    public void close() {}
  }

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("sync.seeds", 12));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void theCopyEndsEqualToTheContent(int seed) {
    random = new Random(seed);
    int depth = seed % 3;
    List<String> languages = seed % 4 == 3 ? List.of("es") : LANGUAGES;
    List<String> types = seed % 5 == 4 ? List.of("article") : List.of("article", "box");
    LocalDeliveryApiBuilder builder =
        LocalDeliveryApi.builder()
            .defaultLanguage("default")
            .language("de", "es")
            .pageSize(4)
            .cdn(Duration.ofDays(1));
    try (LocalDeliveryApi started =
            (seed % 2 == 0 ? builder : builder.linkedItemsFallBack()).start();
        DeliveryClient client =
            DeliveryClient.builder()
                .baseUrl(started.baseUrl())
                .environmentId(started.environmentId())
                .retryPolicy(DeliveryRetryPolicy.none())
                .cache(DeliveryCache.builder().build())
                .build()) {
      api = started;
      ContentCopy.Builder copy =
          ContentCopy.builder(new SchemaChanges(client), store, store)
              .depth(depth)
              .requestsPerSecond(1_000_000);
      if (languages.size() == 1) {
        copy.languages(languages.get(0));
      }
      if (types.size() == 1) {
        copy.types(types.get(0));
      }
      IntStream.range(0, 20).forEach(n -> publish());

      for (int round = 0; round < 8; round++) {
        disturbedUpdate(copy.build());
        disturbedUpdate(copy.build());
        copy.build().update();

        Map<String, ContentItem> copied = new TreeMap<>();
        store.items().forEach(item -> copied.put(name(item), item));
        assertThat(copied).as("round %d", round).isEqualTo(export(client, languages, types, depth));
      }
    }
  }

  private void disturbedUpdate(ContentCopy copy) {
    IntStream.range(0, 1 + random.nextInt(2)).forEach(n -> edit());
    store.onStep =
        () -> {
          switch (random.nextInt(60)) {
            case 0 -> throw new Crash();
            case 1 -> edit();
            case 2 -> api.faults().next(1, pick(List.of(Fault.status(503), Fault.cutBody())));
            default -> {}
          }
        };
    switch (random.nextInt(16)) {
      case 0 -> store.checkpoint = store.checkpoint.map(text -> text.substring(9));
      case 1 ->
          api.faults()
              .next(
                  1,
                  Fault.status(400).when(request -> request.header("X-Continuation").isPresent()));
      default -> {}
    }
    try {
      copy.update();
    } catch (Crash | DeliveryException expected) {
      // The next update has to make up for it.
    } finally {
      store.onStep = () -> {};
      api.faults().clear();
    }
  }

  private void edit() {
    String codename = codename();
    try {
      switch (random.nextInt(8)) {
        case 0, 1 -> rename(codename, codename());
        case 2 -> api.unpublish(codename, pick(LANGUAGES));
        case 3 -> api.unpublish(codename);
        case 4 -> {
          api.delete(codename);
          ids.remove(codename);
        }
        case 5 ->
            api.change(
                codename, pick(LANGUAGES), item -> item.name(pick(SchemaChanges.KINDS).name()));
        default -> publish();
      }
    } catch (IllegalArgumentException impossibleEdit) {
      publish();
    }
  }

  private void rename(String from, String to) {
    api.rename(from, to);
    ids.put(to, ids.remove(from));
    // Sync tells of no rename of an unpublished item, so the copy can only learn of it this way.
    api.publish(TestItem.of("box", "ticker"));
  }

  private void publish() {
    String codename = codename();
    TestItem quote =
        TestItem.of("quote", "quote_" + ++edits)
            .linkedItems("source", some().toArray(String[]::new));
    StringBuilder body = new StringBuilder(random.nextBoolean() ? quote.asComponent() : "");
    some().forEach(target -> body.append(TestItem.of("box", target).asInsertedItem()));
    some()
        .forEach(
            target ->
                body.append(
                    TestItem.of("box", target)
                        .id(ids.getOrDefault(target, "none"))
                        .asLink("link")));
    String id = ids.computeIfAbsent(codename, unused -> TestItem.of("box", "id_" + edits).id());
    api.publish(
        TestItem.of(id.hashCode() % 3 == 0 ? "box" : "article", codename)
            .id(id)
            .language(pick(LANGUAGES))
            .urlSlug("url", "edit-" + edits)
            .linkedItems("related", some().toArray(String[]::new))
            .richText("body", body.toString(), quote));
  }

  private List<String> some() {
    return random.nextBoolean() ? List.of() : List.of(codename());
  }

  private String codename() {
    return "item_" + random.nextInt(CODENAMES);
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static Map<String, ContentItem> export(
      DeliveryClient client, List<String> languages, List<String> types, int depth) {
    Map<String, ContentItem> items = new TreeMap<>();
    for (String language : languages) {
      client.stream(Query.feed().languageWithoutFallbacks(language).waitForNewContent())
          .filter(item -> types.contains(item.system().type()))
          .map(item -> Query.item(item.system().codename()).language(language).depth(depth))
          .map(query -> client.fetch(query.skipCache().waitForNewContent()))
          .forEach(item -> items.put(name(item), item));
    }
    return items;
  }

  private static String name(ContentItem item) {
    return item.system().codename() + " " + item.system().language() + " " + item.system().id();
  }
}
