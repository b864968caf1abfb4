package dev.deliverysdk.redis;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.deliverysdk.cache.store.SharedStore.Subscriber;
import io.lettuce.core.ClientOptions;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisURI;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps this instance in step with Redis, on a thread of its own. Several times a second it sends
 * its invalidations and reads the others'. Unlike a subscription, that cannot lose a message, shows
 * when the server has gone silent, and is also how an instance catches up.
 */
final class Link {
  private static final Logger LOG = LoggerFactory.getLogger("dev.deliverysdk.redis");
  private static final Duration PERIOD = Duration.ofMillis(200);
  private static final Duration UP_TO_DATE_FOR = Duration.ofSeconds(2);
  private static final Duration CONNECT_PATIENCE = Duration.ofSeconds(5);
  private static final Duration LEAST_SYNC_PATIENCE = Duration.ofSeconds(1);

  private final RedisURI uri;
  private final RedisClient client;
  private final String keyPrefix;
  private final Duration syncPatience;
  private final Outbox outbox;
  private final ScheduledThreadPoolExecutor thread =
      new ScheduledThreadPoolExecutor(1, Link::daemon, new ThreadPoolExecutor.DiscardPolicy());

  private volatile @Nullable Subscriber subscriber;

  /** Null unless it has caught up and is answering. */
  private volatile @Nullable Session session;

  /** Whether the cache may hold anything yet. */
  private volatile boolean inUse;

  /** When the last exchange that succeeded began. */
  private volatile long syncedAt;

  private String position = Session.NO_POSITION;
  private boolean failing;

  Link(RedisURI uri, ClientOptions options, String keyPrefix, Duration timeout, Outbox outbox) {
    this.uri = uri;
    this.keyPrefix = keyPrefix;
    this.syncPatience = timeout.compareTo(LEAST_SYNC_PATIENCE) > 0 ? timeout : LEAST_SYNC_PATIENCE;
    this.outbox = outbox;
    this.client = RedisClient.create();
    // Lettuce would reconnect unseen, perhaps to a server that has lost invalidations.
    client.setOptions(options.mutate().autoReconnect(false).build());
  }

  @Nullable Session session() {
    return session;
  }

  boolean isUpToDate() {
    return System.nanoTime() - syncedAt < UP_TO_DATE_FOR.toNanos();
  }

  synchronized void open(Subscriber cache) {
    if (subscriber != null || thread.isShutdown()) {
      throw new IllegalArgumentException(
          "This RedisStore is closed, or serves another cache. Build one for each cache.");
    }
    subscriber = cache;
    var unused =
        CompletableFuture.runAsync(this::sync, thread)
            .completeOnTimeout(null, CONNECT_PATIENCE.toMillis(), MILLISECONDS)
            .join();
    inUse = true;
    var unusedToo =
        thread.scheduleWithFixedDelay(
            this::sync, PERIOD.toMillis(), PERIOD.toMillis(), MILLISECONDS);
  }

  void syncSoon() {
    thread.execute(
        () -> {
          if (!outbox.delivered().isDone() && session != null) {
            sync();
          }
        });
  }

  synchronized void close() {
    if (thread.isShutdown()) {
      return;
    }
    thread.shutdownNow();
    try {
      var unused = thread.awaitTermination(CONNECT_PATIENCE.toMillis(), MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    cutOff();
    if (!outbox.delivered().isDone()) {
      LOG.warn("Closed with invalidations that never reached Redis at {}", uri);
    }
    var unused = client.shutdownAsync(0, CONNECT_PATIENCE.toMillis(), MILLISECONDS).join();
  }

  private void sync() {
    Session current = session;
    try {
      if (current == null) {
        current = Session.connect(client, uri, keyPrefix, CONNECT_PATIENCE);
      }
      long startedAt = System.nanoTime();
      exchangeInvalidations(current);
      syncedAt = startedAt;
      tellInTouch(true);
      session = current;
      if (failing) {
        failing = false;
        LOG.info("Redis at {} is back, and this instance has caught up", uri);
      }
    } catch (ExecutionException | TimeoutException | InterruptedException | RuntimeException e) {
      cutOff();
      if (current != null) {
        current.close();
      }
      if (!failing && !thread.isShutdown()) {
        failing = true;
        LOG.warn("Redis at {} is out of reach, so calls go to the API until it is back", uri, e);
      }
    }
  }

  private void exchangeInvalidations(Session current)
      throws ExecutionException, TimeoutException, InterruptedException {
    Outbox.Batch batch = outbox.take();
    Session.News news;
    try {
      news = current.sync(position, batch.tags).get(syncPatience.toMillis(), MILLISECONDS);
    } catch (ExecutionException | TimeoutException | InterruptedException | RuntimeException e) {
      outbox.putBack(batch, e);
      throw e;
    }
    Subscriber cache = subscriber;
    // A cache that holds nothing yet needs only what affects the entries to come.
    List<String> tags = news.tags().stream().filter(tag -> inUse || tag.equals("items")).toList();
    if (cache != null && !tags.isEmpty()) {
      cache.invalidated(tags);
    }
    position = news.position();
    batch.confirm();
  }

  private void cutOff() {
    session = null;
    tellInTouch(false);
  }

  private void tellInTouch(boolean inTouch) {
    Subscriber cache = subscriber;
    if (cache != null) {
      cache.inTouch(inTouch);
    }
  }

  private static Thread daemon(Runnable task) {
    Thread thread = new Thread(null, task, "delivery-redis", 0, false);
    thread.setDaemon(true);
    return thread;
  }
}
