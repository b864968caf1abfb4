package dev.deliverysdk.benchmarks;

import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.benchmarks.Models.Article;
import dev.deliverysdk.query.Query;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The SDK beside hand-written code, over TLS 1.3, HTTP/2, gzip and a round trip of 30 ms. */
final class Wire {
  static final Duration ROUND_TRIP = Duration.ofMillis(30);
  private static final int ROUNDS = 7;

  private final Nginx nginx;
  private final Relay relay;
  private final URI url;

  /** Fetches and maps a listing of one article. */
  private interface Call extends Supplier<CompletableFuture<?>> {}

  private record Burst(double nanos, int newConnections) {}

  private Wire(Nginx nginx, Relay relay) throws Exception {
    this.nginx = nginx;
    this.relay = relay;
    this.url = Nginx.url(relay.port(), nginx.publish("one", Fiction.articles(1)));
  }

  static void run() throws Exception {
    try (Nginx nginx = Nginx.servingFiles();
        Relay relay = new Relay(nginx.port, ROUND_TRIP)) {
      Listings.warmUp(nginx);
      Wire wire = new Wire(nginx, relay);
      Table.header("Calls", "Hand-written", "New connections", "SDK", "New connections", "Ratio");
      wire.compare("10 at once", 10, true);
      wire.compare("100 at once", 100, true);
      wire.compare("1 on a new client", 1, false);
      wire.compare("100 at once on a new client", 100, false);
      System.out.println();
      Listings.compare(nginx, relay.port(), 5);
    }
  }

  static void afterAQuietMinute() throws Exception {
    try (Nginx nginx = Nginx.servingFiles();
        Relay relay = new Relay(nginx.port, ROUND_TRIP)) {
      Wire wire = new Wire(nginx, relay);
      try (DeliveryClient client = nginx.client(wire.url).build()) {
        List<Call> sides = List.of(wire.handWritten(), sdk(client));
        for (int i = 0; i < 20; i++) {
          sides.forEach(side -> wire.burst(side, 10));
        }
        List<Burst> warm = sides.stream().map(side -> wire.burst(side, 1)).toList();
        Thread.sleep(Duration.ofMinutes(1).toMillis());
        Table.header("Client", "A warm call", "After a quiet minute", "New connections");
        for (int i = 0; i < sides.size(); i++) {
          Burst late = wire.burst(sides.get(i), 1);
          Table.row(
              List.of("Hand-written", "SDK").get(i),
              Table.time(warm.get(i).nanos()),
              Table.time(late.nanos()),
              late.newConnections());
        }
      }
    }
  }

  /** Each round has new clients, which have made either one call or none. */
  private void compare(String name, int calls, boolean afterOneCall) {
    double[][] nanos = new double[2][ROUNDS];
    double[][] connections = new double[2][ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
      try (DeliveryClient client = nginx.client(url).build()) {
        List<Call> sides = List.of(handWritten(), sdk(client));
        for (int turn = 0; turn < 2; turn++) {
          int side = (turn + round) % 2;
          burst(sides.get(side), afterOneCall ? 1 : 0);
          Burst burst = burst(sides.get(side), calls);
          nanos[side][round] = burst.nanos();
          connections[side][round] = burst.newConnections();
        }
      }
    }
    Table.row(
        name,
        Table.time(Turns.median(nanos[0])),
        Math.round(Turns.median(connections[0])),
        Table.time(Turns.median(nanos[1])),
        Math.round(Turns.median(connections[1])),
        Turns.median(nanos[1]) / Turns.median(nanos[0]));
  }

  private Burst burst(Call call, int count) {
    int before = relay.connectionsEver();
    long start = System.nanoTime();
    Stream.generate(call).limit(count).toList().forEach(CompletableFuture::join);
    return new Burst((double) (System.nanoTime() - start), relay.connectionsEver() - before);
  }

  private Call handWritten() {
    return new HandWritten(url, nginx.trust)::articlesAsync;
  }

  private static Call sdk(DeliveryClient client) {
    return () -> client.fetchAsync(Query.items(Article.class));
  }
}
