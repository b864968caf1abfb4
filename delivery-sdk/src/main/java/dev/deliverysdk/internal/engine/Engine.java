package dev.deliverysdk.internal.engine;

import dev.deliverysdk.StopReason;
import dev.deliverysdk.internal.http.Transport;
import dev.deliverysdk.internal.http.TransportSettings;
import dev.deliverysdk.internal.wire.Environment;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What a client's calls share, and the two ways to start one. */
public final class Engine implements AutoCloseable {
  final Environment environment;
  final CallSettings settings;
  final Threads threads = new Threads();
  final ThrottleLane lane = new ThrottleLane(threads);
  final @Nullable RateLimit rateLimit;
  final Transport transport;
  final @Nullable CacheStage cacheStage;

  private final Set<Call<?>> pending = ConcurrentHashMap.newKeySet();
  private volatile boolean closed;

  private Engine(
      Environment environment, TransportSettings transportSettings, CallSettings settings) {
    this.environment = environment;
    this.settings = settings;
    this.rateLimit =
        settings.rateLimit() == null ? null : new RateLimit(threads, settings.rateLimit());
    this.transport = new Transport(environment, transportSettings, threads);
    this.cacheStage = settings.caching() == null ? null : new CacheStage(this, settings.caching());
  }

  public static Engine open(
      Environment environment, TransportSettings transportSettings, CallSettings settings) {
    Engine engine = new Engine(environment, transportSettings, settings);
    if (engine.cacheStage != null) {
      Duration interval = engine.cacheStage.cache.settings().syncInterval();
      if (interval != null) {
        new SyncFollower(engine, engine.cacheStage.cache, interval).start();
      }
    }
    return engine;
  }

  public <R> CompletableFuture<R> start(Operation<R> operation) {
    return new Call<R>(this).start(operation);
  }

  public <R> R await(Operation<R> operation) {
    return new Call<R>(this).await(operation);
  }

  @Override
  public void close() {
    closed = true;
    pending.forEach(call -> call.stopSoon(StopReason.CLOSED));
    transport.close();
    threads.close();
  }

  @Override
  public String toString() {
    return environment.toString();
  }

  boolean isClosed() {
    return closed;
  }

  void register(Call<?> call) {
    pending.add(call);
    if (closed) {
      call.stopSoon(StopReason.CLOSED);
    }
  }

  void unregister(Call<?> call) {
    pending.remove(call);
  }
}
