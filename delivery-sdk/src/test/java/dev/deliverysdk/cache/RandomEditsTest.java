package dev.deliverysdk.cache;

import static com.github.tomakehurst.wiremock.client.WireMock.ok;
import static com.github.tomakehurst.wiremock.client.WireMock.post;
import static com.github.tomakehurst.wiremock.core.WireMockConfiguration.options;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.tomakehurst.wiremock.WireMockServer;
import com.github.tomakehurst.wiremock.stubbing.ServeEvent;
import dev.deliverysdk.DeliveryApiException;
import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.DeliveryClientBuilder;
import dev.deliverysdk.query.DeliveryResponse;
import dev.deliverysdk.query.Field;
import dev.deliverysdk.query.Query;
import dev.deliverysdk.support.Server;
import dev.deliverysdk.testkit.Edit;
import dev.deliverysdk.testkit.Fault;
import dev.deliverysdk.testkit.LocalDeliveryApi;
import dev.deliverysdk.testkit.TestItem;
import dev.deliverysdk.webhook.WebhookVerifier;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/**
 * An editor publishes, renames and unpublishes at random, while threads read through the cache and
 * the API fails some of its requests. Each read must be, byte for byte, what the API once held. If
 * that was before the last invalidation that returned, the read must be marked stale, and must hold
 * no item that has been unpublished since.
 */
public class RandomEditsTest {
  private static final long SEED = Long.getLong("seed", 20260301);
  private static final int EDITS = Integer.getInteger("edits", 30);
  private static final String SECRET = "secret";
  private static final List<String> NAMES = List.of("a", "b", "c", "d", "e", "f", "g", "h");
  private static final List<Query<String>> QUERIES =
      List.of(
          Query.item("a").depth(0).rawJson(),
          Query.item("b").rawJson(),
          Query.item("c").depth(2).rawJson(),
          Query.item("d").elements("body").rawJson(),
          Query.item("e").elements("title").rawJson(),
          Query.items().where(Field.TYPE.eq("post")).depth(0).rawJson(),
          Query.items().where(Field.TYPE.eq("page")).limit(1).includeTotalCount().rawJson(),
          Query.items().where(Field.CODENAME.in("f", "g")).elements("title").rawJson(),
          Query.items()
              .where(Field.TYPE.eq("post"), Field.linkedItems("related").contains("h"))
              .elements("title")
              .rawJson(),
          Query.feed().where(Field.TYPE.eq("page")).cacheFor(Duration.ofHours(1)).rawJson(),
          Query.itemUsedIn("b").rawJson());

  /** A read, and the first and last version of the content that it may show. */
  private record Read(int query, int oldest, int newest, String body, boolean stale) {}

  /** An item as its editor knows it. Its ID and type outlast any codename. */
  private static final class Draft {
    final String id;
    final String type;
    String codename;
    boolean published;

    Draft(int number) {
      id = "00000000-0000-4000-8000-00000000000" + number;
      type = number % 2 == 0 ? "post" : "page";
      codename = NAMES.get(number);
    }
  }

  private final Random random = new Random(SEED);
  private final List<Draft> drafts = IntStream.range(0, 6).mapToObj(Draft::new).toList();
  private final LocalDeliveryApi api = LocalDeliveryApi.builder().start();
  private final WireMockServer inbox =
      new WireMockServer(options().bindAddress("127.0.0.1").dynamicPort());
  private final Map<Integer, String> unpublishedIds = new HashMap<>();
  private final List<DeliveryClient> clients = new ArrayList<>();
  private final DeliveryClient direct = client().build();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final Set<Read> reads = ConcurrentHashMap.newKeySet();

  private DeliveryCache cache;
  private DeliveryClient cached;
  private volatile int begun;
  private volatile int invalidated;
  private volatile boolean done;

  public RandomEditsTest() {}

  /** The cache that gets the webhooks, and whose reads are checked. */
  protected DeliveryCache newCache() {
    return DeliveryCache.builder().expireAfter(Duration.ofHours(1)).build();
  }

  /** Runs before each edit. */
  protected void disturb(Random random) throws IOException {}

  /** Starts a reader on another cache, whose reads are not checked. */
  protected final void readAlsoThrough(DeliveryCache other) {
    DeliveryClient client = cachedClient(other);
    Random own = new Random(SEED);
    threads.execute(
        () -> {
          while (!done) {
            client
                .fetchAsync(QUERIES.get(own.nextInt(QUERIES.size())))
                .exceptionally(failure -> "")
                .join();
            LockSupport.parkNanos(Duration.ofMillis(2).toNanos());
          }
        });
  }

  @AfterEach
  void stop() {
    done = true;
    threads.shutdown();
    clients.forEach(DeliveryClient::close);
    direct.close();
    api.close();
    inbox.stop();
  }

  @Test
  void noReadIsOlderAndUnmarkedOrHoldsAWithdrawnItem() throws IOException {
    cache = newCache();
    cached = cachedClient(cache);
    Random faults = new Random(SEED);
    api.faults()
        .always(
            Fault.status(503)
                .when(request -> request.header("X-Cached").isPresent() && faults.nextInt(4) == 0));
    drafts.forEach(draft -> publish(draft).awaitWebhooks());
    listen();
    List<List<String>> versions = new ArrayList<>(List.of(truth()));
    List<CompletableFuture<Void>> readers =
        IntStream.range(0, 3)
            .mapToObj(n -> CompletableFuture.runAsync(() -> keepReading(n), threads))
            .toList();

    for (int version = 1; version <= EDITS; version++) {
      disturb(random);
      begun = version;
      edit().awaitWebhooks();
      invalidateFromInbox();
      invalidated = version;
      IntStream.range(0, QUERIES.size()).forEach(this::read);
      versions.add(truth());
    }
    done = true;
    readers.forEach(CompletableFuture::join);

    for (Read read : reads) {
      assertThat(IntStream.rangeClosed(0, read.newest))
          .as("%s, with seed %s", read, SEED)
          .anyMatch(
              version ->
                  versions.get(version).get(read.query).equals(read.body)
                      && mayShow(read, version));
    }
    assertThat(reads).extracting(Read::stale).contains(true, false);
    assertThat(cache.stats().hits()).isGreaterThan(EDITS);
  }

  private boolean mayShow(Read read, int version) {
    return version >= read.oldest
        || (read.stale
            && IntStream.rangeClosed(version + 1, read.oldest)
                .mapToObj(unpublishedIds::get)
                .noneMatch(id -> id != null && read.body.contains("\"id\":\"" + id)));
  }

  private DeliveryClient cachedClient(DeliveryCache through) {
    DeliveryClient client =
        client()
            .cache(through)
            .header("X-Cached", "yes")
            .retryPolicy(Server.quickRetries().maxRetries(1).build())
            .build();
    clients.add(client);
    return client;
  }

  private void listen() {
    inbox.start();
    inbox.stubFor(post("/").willReturn(ok()));
    URI url = URI.create("http://127.0.0.1:" + inbox.port() + "/");
    api.addWebhook(url, SECRET);
    // Only this one tells of a new codename for an item that is linked to but unpublished.
    api.addPreviewWebhook(url, SECRET);
  }

  private void invalidateFromInbox() {
    for (ServeEvent event : inbox.getAllServeEvents()) {
      String signature = event.getRequest().getHeader(WebhookVerifier.SIGNATURE_HEADER);
      cache.invalidate(WebhookVerifier.of(SECRET).read(event.getRequest().getBody(), signature));
    }
    inbox.resetRequests();
  }

  private Edit edit() {
    Draft draft = any(drafts);
    int choice = random.nextInt(4);
    if (choice == 0) {
      String old = draft.codename;
      List<String> taken = drafts.stream().map(each -> each.codename).toList();
      draft.codename = any(NAMES.stream().filter(name -> !taken.contains(name)).toList());
      return api.rename(old, draft.codename);
    }
    if (choice == 1 && draft.published) {
      draft.published = false;
      unpublishedIds.put(begun, draft.id);
      return api.unpublish(draft.codename);
    }
    return publish(draft);
  }

  private Edit publish(Draft draft) {
    draft.published = true;
    String body =
        "<p>"
            + blank(any(drafts)).asLink("See")
            + "</p>"
            + (random.nextInt(3) == 0 ? blank(any(drafts)).asInsertedItem() : "");
    return api.publish(
        blank(draft)
            .text("title", "Version " + begun)
            .linkedItems("related", any(drafts).codename)
            .richText("body", body));
  }

  private static TestItem blank(Draft draft) {
    return TestItem.of(draft.type, draft.codename).id(draft.id);
  }

  private <T> T any(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private void keepReading(int reader) {
    Random own = new Random(SEED + reader);
    while (!done) {
      read(own.nextInt(QUERIES.size()));
      LockSupport.parkNanos(Duration.ofMillis(2).toNanos());
    }
  }

  private void read(int query) {
    int oldest = invalidated;
    try {
      DeliveryResponse<String> response = cached.fetch(QUERIES.get(query).withResponse());
      reads.add(new Read(query, oldest, begun, response.value(), response.stale()));
    } catch (DeliveryApiException e) {
      assertThat(e.status()).isIn(404, 503);
      if (e.status() == 404) {
        reads.add(new Read(query, oldest, begun, "missing", false));
      }
    }
  }

  private List<String> truth() {
    return QUERIES.stream().map(query -> body(direct, query)).toList();
  }

  private static String body(DeliveryClient client, Query<String> query) {
    try {
      return client.fetch(query);
    } catch (DeliveryApiException e) {
      assertThat(e.status()).isEqualTo(404);
      return "missing";
    }
  }

  private DeliveryClientBuilder client() {
    return DeliveryClient.builder().baseUrl(api.baseUrl()).environmentId(api.environmentId());
  }
}
