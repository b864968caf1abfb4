package dev.deliverysdk.internal.engine;

import dev.deliverysdk.internal.mapping.Decoder;
import dev.deliverysdk.internal.wire.Request;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Repeats a request that has failed, as its retry policy and the client's budget allow. */
public final class RetryStage implements Stage {
  private final Supplier<Retries> policy;
  private final Stage next;
  private final RetryBudget budget = new RetryBudget();
  private final LimitedLog log = new LimitedLog("dev.deliverysdk.retry");

  public RetryStage(Supplier<Retries> policy, Stage next) {
    this.policy = policy;
    this.next = next;
  }

  @Override
  public <V> CompletableFuture<Fetched<V>> fetch(
      Request request, Decoder<V> decoder, CallScope call) {
    call.events().started(request);
    return new RetriedRequest<V>(
            request,
            () -> next.fetch(request, decoder, call),
            policy.get(),
            budget.newShare(),
            log,
            call)
        .start();
  }
}
