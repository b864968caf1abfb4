package dev.deliverysdk.query;

import dev.deliverysdk.DeliveryApiException;
import dev.deliverysdk.content.SkippedItem;
import dev.deliverysdk.internal.engine.Fetched;
import dev.deliverysdk.internal.engine.Fetcher;
import dev.deliverysdk.internal.engine.Futures;
import dev.deliverysdk.internal.mapping.Decoder;
import dev.deliverysdk.internal.mapping.Dependencies;
import dev.deliverysdk.internal.mapping.Listing;
import dev.deliverysdk.internal.mapping.Tagged;
import dev.deliverysdk.internal.wire.Pair;
import dev.deliverysdk.internal.wire.Request;
import dev.deliverysdk.internal.wire.TagNames;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Sums up the responses of one call, for {@link Query#withResponse()}. */
final class RecordingFetcher implements Fetcher {
  private final Fetcher fetcher;
  private final List<String> tags = new ArrayList<>(List.of(TagNames.EVERYTHING));
  private final Set<SkippedItem> skipped = new LinkedHashSet<>();
  private Map<String, List<String>> headers = Map.of();
  private int attempts;
  private boolean anyStale;
  private boolean anyCached;
  private boolean anyFetched;

  RecordingFetcher(Fetcher fetcher) {
    this.fetcher = fetcher;
  }

  @Override
  public <V> CompletableFuture<Fetched<V>> fetch(Request request, Decoder<V> decoder) {
    CompletableFuture<Fetched<V>> withTags =
        fetcher.fillsTags(request)
            ? fetcher.fetch(request, decoder)
            : fetcher.fetch(request, Tagged.decoder(decoder)).thenApply(RecordingFetcher::unwrap);
    return withTags.whenComplete((fetched, failure) -> record(request, fetched, failure));
  }

  @Override
  public boolean fillsTags(Request request) {
    return true;
  }

  @Override
  public int room(Request request) {
    return fetcher.room(request);
  }

  <R> DeliveryResponse<R> responseOf(R value) {
    return new DeliveryResponse<>(
        value,
        attempts,
        headers,
        anyStale,
        anyCached && !anyFetched,
        TagNames.forHeader(tags),
        List.copyOf(skipped));
  }

  private static <V> Fetched<V> unwrap(Fetched<Tagged<V>> fetched) {
    return new Fetched<>(
        fetched.value().value(),
        fetched.headers(),
        fetched.attempts(),
        fetched.stale(),
        fetched.fromCache(),
        fetched.value().dependencies().tags());
  }

  /** An error reply counts too, since a query may make a result of it, as {@code optional} does. */
  private void record(Request request, @Nullable Fetched<?> fetched, Throwable failure) {
    if (fetched != null) {
      anyStale |= fetched.stale();
      tags.addAll(fetched.tags());
      if (fetched.value() instanceof Listing<?> listing) {
        skipped.addAll(listing.skipped());
      }
      add(Pair.byName(fetched.headers()), fetched.attempts(), fetched.fromCache());
    } else if (Futures.unwrap(failure) instanceof DeliveryApiException error) {
      tags.addAll(Dependencies.ofRequest(request));
      add(error.headers(), error.attempts(), error.attempts() == 0);
    }
  }

  private void add(Map<String, List<String>> latest, int more, boolean fromCache) {
    headers = latest;
    attempts += more;
    anyCached |= fromCache;
    anyFetched |= !fromCache;
  }
}
