package dev.deliverysdk.benchmarks.site;

import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.cache.DeliveryCache;
import dev.deliverysdk.query.Query;
import dev.deliverysdk.redis.RedisStore;
import dev.deliverysdk.testkit.Fault;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;

/** The API or Redis fails under 300 calls a second. */
final class OutageEvents {
  private static final int CALLS_PER_SECOND = 300;
  private static final int HOT_PAGES = 300;

  private OutageEvents() {}

  /** The API answers 503 for 35 s to a client with no cache. */
  static List<Measure> outage() {
    int seconds = 35;
    try (Magazine magazine = new Magazine();
        DeliveryClient client = magazine.client().build()) {
      warmUp(client, magazine);
      magazine.api.faults().always(Fault.status(503));
      LogCounter.LINES.reset();
      double calls = traffic(client, seconds).awaitLastCall();
      return List.of(
          Measure.atMost(1.3, "Requests a call", magazine.api.requestCount() / calls),
          Measure.atMost(5, "Log lines a second", LogCounter.LINES.doubleValue() / seconds));
    }
  }

  /** The API is silent for 20 s to a client with no cache, and then answers again. */
  static List<Measure> stallEnds() throws InterruptedException {
    try (Magazine magazine = new Magazine();
        DeliveryClient client = magazine.client().build()) {
      warmUp(client, magazine);
      magazine.api.faults().always(Fault.stall());
      Traffic calls = traffic(client, 35);
      Thread.sleep(20_000);
      magazine.startCounting();
      long failures = calls.failures();
      return List.of(
          Measure.atMost(
              2 * CALLS_PER_SECOND,
              "Most requests in a second afterwards",
              magazine.mostRequestsIn(Duration.ofSeconds(1))),
          Measure.of("Calls of 10,500 that fail", (double) failures),
          calls.noise());
    }
  }

  /** Redis stops for a minute under a cache with 300 hot pages. */
  static List<Measure> redisDown() throws IOException, InterruptedException {
    int port = freePort();
    Process redis;
    try {
      redis =
          new ProcessBuilder(
                  "redis-server", "--bind", "127.0.0.1", "--port", "" + port, "--save", "")
              .redirectOutput(ProcessBuilder.Redirect.DISCARD)
              .start();
    } catch (IOException notInstalled) {
      return List.of(new Measure("Not run, for want of redis-server", "", "", ""));
    }
    try (RedisStore store = RedisStore.builder("redis://127.0.0.1:" + port).build();
        Magazine magazine = new Magazine();
        DeliveryClient client =
            magazine.client().cache(DeliveryCache.builder().store(store).build()).build()) {
      awaitConnection(store);
      warmUp(client, magazine);
      redis.destroyForcibly().waitFor();
      long failures = traffic(client, 60).failures();
      return List.of(
          Measure.atMost(0, "Reads that fail", (double) failures),
          Measure.atMost(
              2000 / 60.0,
              "Requests a second",
              magazine.mostRequestsIn(Duration.ofMinutes(1)) / 60.0),
          Measure.atMost(
              100, "Most requests in a second", magazine.mostRequestsIn(Duration.ofSeconds(1))));
    } finally {
      redis.destroyForcibly();
    }
  }

  private static Query<?> hotPage(int number) {
    return Query.item(Magazine.codename(number % HOT_PAGES), Magazine.Article.class);
  }

  private static void warmUp(DeliveryClient client, Magazine magazine) {
    IntStream.range(0, HOT_PAGES).mapToObj(OutageEvents::hotPage).forEach(client::fetch);
    magazine.startCounting();
  }

  private static Traffic traffic(DeliveryClient client, int seconds) {
    return new Traffic(CALLS_PER_SECOND, seconds, n -> client.fetchAsync(hotPage(n)));
  }

  private static void awaitConnection(RedisStore store) throws InterruptedException {
    for (int tries = 0; !store.isConnected(); tries++) {
      if (tries == 600) {
        throw new IllegalStateException("Redis did not start");
      }
      Thread.sleep(100);
    }
  }

  private static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }
}
