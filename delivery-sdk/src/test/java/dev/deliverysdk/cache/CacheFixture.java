package dev.deliverysdk.cache;

import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.DeliveryClientBuilder;
import dev.deliverysdk.DeliveryListener;
import dev.deliverysdk.query.ItemQuery;
import dev.deliverysdk.query.Query;
import dev.deliverysdk.support.Note;
import dev.deliverysdk.support.Server;
import dev.deliverysdk.support.Site;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterEach;

/** A scripted server, and a cache that ages only when a test says so and is never impatient. */
abstract class CacheFixture {
  static final ItemQuery<Note> HOME = Query.item("home", Note.class);
  static final String WAIT_HEADER = "x-kc-wait-for-loading-new-content";
  static final Duration HOUR = Duration.ofHours(1);

  final Server server = new Server();
  final CountDownLatch release = new CountDownLatch(1);
  final List<DeliveryListener.Attempt> attempts = new CopyOnWriteArrayList<>();
  final List<DeliveryListener.CallEnd> ends = new CopyOnWriteArrayList<>();
  final AtomicLong ticker = new AtomicLong();
  DeliveryCache cache = settings().build();

  DeliveryCache.Builder settings() {
    return DeliveryCache.builder().expireAfter(HOUR).patience(HOUR).ticker(ticker::get);
  }

  void advance(Duration time) {
    ticker.addAndGet(time.toNanos());
  }

  DeliveryClient client() {
    return client(builder -> builder);
  }

  DeliveryClient client(UnaryOperator<DeliveryClientBuilder> more) {
    DeliveryListener listener =
        new DeliveryListener() {
          @Override
          public void onAttempt(Attempt attempt) {
            attempts.add(attempt);
          }

          @Override
          public void onCallEnd(CallEnd end) {
            ends.add(end);
          }
        };
    return server.client(
        builder ->
            more.apply(
                builder
                    .cache(cache)
                    .retryPolicy(Server.quickRetries().build())
                    .listener(listener)));
  }

  void awaitRequests(int count) {
    Site.soon().until(() -> server.requests().size() == count);
  }

  @AfterEach
  void stop() throws IOException {
    release.countDown();
    server.close();
  }
}
