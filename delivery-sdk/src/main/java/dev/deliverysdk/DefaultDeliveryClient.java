package dev.deliverysdk;

import dev.deliverysdk.internal.cache.ContentCache;
import dev.deliverysdk.internal.cache.SyncFollower;
import dev.deliverysdk.internal.engine.CallFuture;
import dev.deliverysdk.internal.engine.CallScope;
import dev.deliverysdk.internal.engine.Callbacks;
import dev.deliverysdk.internal.engine.Calls;
import dev.deliverysdk.internal.engine.Fetched;
import dev.deliverysdk.internal.engine.Fetcher;
import dev.deliverysdk.internal.engine.Operation;
import dev.deliverysdk.internal.engine.RecordMethodCache;
import dev.deliverysdk.internal.engine.Stage;
import dev.deliverysdk.internal.engine.Threads;
import dev.deliverysdk.internal.http.Transport;
import dev.deliverysdk.internal.mapping.Decoder;
import dev.deliverysdk.internal.wire.Request;
import dev.deliverysdk.query.Query;
import java.util.concurrent.CompletableFuture;

/**
 * Runs each query as a call, whose requests go down the {@link Chain}. It is not final, because
 * Spring subclasses a bean for a scoped proxy or an aspect.
 */
class DefaultDeliveryClient implements DeliveryClient {
  private final ClientSettings settings;
  private final Threads threads = new Threads();
  private final Callbacks callbacks;
  private final Calls calls;
  private final Transport transport;
  private final Stage chain;

  DefaultDeliveryClient(ClientSettings settings) {
    this.settings = settings;
    this.callbacks = new Callbacks(threads, settings.executor());
    this.calls = new Calls(threads, settings.timeout(), settings.listeners());
    this.transport = new Transport(settings.environment(), settings.transport(), threads);
    this.chain = Chain.build(settings, transport, calls, threads);
    ContentCache cache = settings.cache();
    if (cache != null && cache.settings().syncInterval() != null) {
      new SyncFollower(this::fetchInBackground, cache, cache.settings().syncInterval(), threads)
          .start();
    }
  }

  @Override
  public <R> R fetch(Query<R> query) {
    CallScope call = calls.newCall(false);
    return calls.await(call, () -> run(query, call), settings.bulkhead());
  }

  @Override
  public <R> CompletableFuture<R> fetchAsync(Query<R> query) {
    CallScope call = calls.newCall(false);
    return CallFuture.of(calls.start(call, () -> run(query, call)), call, callbacks);
  }

  @Override
  public boolean isPreview() {
    return settings.environment().preview();
  }

  @Override
  public void close() {
    if (calls.close()) {
      transport.close();
      threads.close();
      RecordMethodCache.clear();
    }
  }

  @Override
  public String toString() {
    return "DeliveryClient[" + settings.environment() + "]";
  }

  private <R> CompletableFuture<R> fetchInBackground(Query<R> query) {
    CallScope call = calls.newCall(true);
    return calls.start(call, () -> run(query, call));
  }

  @SuppressWarnings("unchecked") // A query's operation gives the query's result.
  private <R> CompletableFuture<R> run(Query<R> query, CallScope call) {
    return ((Operation<R>) Operation.OF_QUERY.of(query)).run(new CallFetcher(call));
  }

  private final class CallFetcher implements Fetcher {
    private final CallScope call;

    CallFetcher(CallScope call) {
      this.call = call;
    }

    @Override
    public <V> CompletableFuture<Fetched<V>> fetch(Request request, Decoder<V> decoder) {
      Request complete = settings.defaults().apply(request);
      settings.environment().checkLength(complete);
      return chain.fetch(complete, decoder, call);
    }

    @Override
    public int room(Request request) {
      return settings.environment().room(settings.defaults().apply(request));
    }

    @Override
    public boolean fillsTags(Request request) {
      return settings.cache() != null && request.isCacheable();
    }
  }
}
