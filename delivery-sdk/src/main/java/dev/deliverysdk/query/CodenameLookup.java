package dev.deliverysdk.query;

import dev.deliverysdk.internal.engine.Fetcher;
import dev.deliverysdk.internal.mapping.ResponseDecoder;
import dev.deliverysdk.internal.mapping.ResultItems;
import dev.deliverysdk.internal.wire.Request;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Fetches any number of items by codename, in as many requests as the API's limits need. */
record CodenameLookup<T>(Class<T> model, List<String> codenames) implements Plan<List<T>> {
  CodenameLookup {
    if (codenames.stream().anyMatch(codename -> codename.isEmpty() || codename.contains(","))) {
      throw new IllegalArgumentException(
          "A codename given to byCodenames is empty or has a comma.");
    }
  }

  @Override
  public CompletableFuture<List<T>> run(Request request, Fetcher fetcher) {
    // A fetcher completes its fetches one at a time.
    Map<String, @Nullable T> found = new HashMap<>();
    int room = fetcher.room(requestFor(List.of("x"), request)) + 1;
    return fetchAll(
            Request.inBatches(new LinkedHashSet<>(codenames), room), request, found, fetcher)
        .thenApply(
            done ->
                ResultItems.copyOf(
                    codenames.stream().map(found::get).filter(Objects::nonNull).toList()));
  }

  @Override
  public Request firstRequest(Request request) {
    // The API cannot be sent an empty list, so a codename that no item has stands in.
    return requestFor(codenames.isEmpty() ? List.of("-") : codenames, request);
  }

  @Override
  public String toString() {
    return "List<" + model.getSimpleName() + ">";
  }

  /** Fails with the first part that does, which ends the call and so cancels the others. */
  private CompletableFuture<Void> fetchAll(
      List<List<String>> parts, Request request, Map<String, @Nullable T> found, Fetcher fetcher) {
    List<CompletableFuture<Void>> fetches =
        parts.stream().map(part -> fetch(part, request, found, fetcher)).toList();
    CompletableFuture<Void> all =
        CompletableFuture.allOf(fetches.toArray(CompletableFuture<?>[]::new));
    for (CompletableFuture<Void> fetch : fetches) {
      var unused =
          fetch.handle((done, failure) -> failure != null && all.completeExceptionally(failure));
    }
    return all;
  }

  private CompletableFuture<Void> fetch(
      List<String> part, Request request, Map<String, @Nullable T> found, Fetcher fetcher) {
    CompletableFuture<Void> whole =
        fetcher
            .fetch(requestFor(part, request), new ResponseDecoder<>(model))
            .thenAccept(
                fetched ->
                    fetched
                        .value()
                        .entries()
                        .forEach(item -> found.put(item.codename(), item.value())));
    int half = part.size() / 2;
    List<List<String>> halves = List.of(part.subList(0, half), part.subList(half, part.size()));
    return half == 0
        ? whole
        : ApiError.TOO_MANY_ITEMS.recover(
            whole, request, () -> fetchAll(halves, request, found, fetcher));
  }

  private static Request requestFor(List<String> part, Request request) {
    return Field.CODENAME.in(part).addTo(request);
  }
}
