package dev.deliverysdk.query;

import dev.deliverysdk.internal.engine.Fetched;
import dev.deliverysdk.internal.engine.Fetcher;
import dev.deliverysdk.internal.mapping.SyncDecoder;
import dev.deliverysdk.internal.wire.Request;
import java.util.concurrent.CompletableFuture;

/**
 * A query to the Sync API. It cannot be streamed, because a stream of changes would hide the token
 * that must be saved after each {@link SyncPage}.
 */
public final class SyncQuery extends Query<SyncPage> implements RequestOptions<SyncQuery> {
  private static final SyncDecoder DECODER = new SyncDecoder();

  SyncQuery(Request request) {
    super(request);
  }

  @Override
  CompletableFuture<SyncPage> run(Fetcher fetcher) {
    return fetcher
        .fetch(request, DECODER)
        .thenApply(Fetched::value)
        .thenApply(deltas -> new SyncPage(deltas.items(), deltas.continuation().orElseThrow()));
  }

  @Override
  Object details() {
    return DECODER;
  }

  @Override
  SyncQuery with(Request changed) {
    return new SyncQuery(changed);
  }
}
