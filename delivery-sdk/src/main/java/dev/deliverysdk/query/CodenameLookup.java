package dev.deliverysdk.query;

import dev.deliverysdk.internal.engine.Fetched;
import dev.deliverysdk.internal.engine.Fetcher;
import dev.deliverysdk.internal.mapping.ItemDecoders;
import dev.deliverysdk.internal.mapping.Model;
import dev.deliverysdk.internal.wire.Request;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;

/** Fetches any number of items by codename, in as many requests as the API's limits need. */
record CodenameLookup<T>(Request request, Model<T> model, List<String> codenames) {
  private static final int SEPARATOR_LENGTH = Request.encode(",").length();

  CodenameLookup {
    if (codenames.stream().anyMatch(codename -> codename.isEmpty() || codename.contains(","))) {
      throw new IllegalArgumentException(
          "A codename given to byCodenames is empty or has a comma.");
    }
  }

  CompletableFuture<List<T>> run(Fetcher fetcher) {
    // Parts complete one at a time, on their call's thread.
    Map<String, T> found = new HashMap<>();
    return fetchAll(parts(fetcher.room(requestFor(List.of("x"))) + 1), found, fetcher)
        .thenApply(done -> codenames.stream().map(found::get).filter(Objects::nonNull).toList());
  }

  private List<List<String>> parts(int room) {
    List<List<String>> parts = new ArrayList<>();
    int left = 0;
    for (String codename : new LinkedHashSet<>(codenames)) {
      int length = Request.encode(codename).length() + SEPARATOR_LENGTH;
      if (length > left) {
        parts.add(new ArrayList<>());
        left = room + SEPARATOR_LENGTH;
      }
      parts.get(parts.size() - 1).add(codename);
      left -= length;
    }
    return parts;
  }

  /** Unlike {@code allOf}, fails with the first part that does, which cancels the others. */
  private CompletableFuture<Map<String, T>> fetchAll(
      List<List<String>> parts, Map<String, T> found, Fetcher fetcher) {
    CompletableFuture<Map<String, T>> all = new CompletableFuture<>();
    AtomicInteger pending = new AtomicInteger(parts.size());
    for (List<String> part : parts) {
      var unused =
          fetch(part, found, fetcher)
              .whenComplete(
                  (done, failure) -> {
                    if (failure != null) {
                      all.completeExceptionally(failure);
                    } else if (pending.decrementAndGet() == 0) {
                      all.complete(found);
                    }
                  });
    }
    return parts.isEmpty() ? CompletableFuture.completedFuture(found) : all;
  }

  private CompletableFuture<Map<String, T>> fetch(
      List<String> part, Map<String, T> found, Fetcher fetcher) {
    CompletableFuture<Map<String, T>> whole =
        fetcher
            .fetch(requestFor(part), new ItemDecoders.ByCodename<>(model))
            .thenApply(Fetched::value)
            .thenApply(
                items -> {
                  found.putAll(items);
                  return found;
                });
    int half = part.size() / 2;
    return half == 0
        ? whole
        : ApiError.TOO_MANY_ITEMS.recover(
            whole,
            () ->
                fetchAll(
                    List.of(part.subList(0, half), part.subList(half, part.size())),
                    found,
                    fetcher));
  }

  private Request requestFor(List<String> part) {
    return Field.CODENAME.in(part).addTo(request);
  }
}
