package dev.deliverysdk.query;

import dev.deliverysdk.internal.engine.Fetcher;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** A query that gives another's result in a different form. */
final class Variation<R> extends Query<R> {
  private final Query<?> source;
  private final Object kind;
  private final Function<Fetcher, CompletableFuture<R>> runner;

  /** The source and the kind together must determine what the runner does. */
  Variation(Query<?> source, Object kind, Function<Fetcher, CompletableFuture<R>> runner) {
    super(source.request);
    this.source = source;
    this.kind = kind;
    this.runner = runner;
  }

  @Override
  CompletableFuture<R> run(Fetcher fetcher) {
    return runner.apply(fetcher);
  }

  @Override
  Object details() {
    return List.of(source, kind);
  }
}
