package dev.deliverysdk.internal.mapping;

import dev.deliverysdk.internal.wire.Reply;
import dev.deliverysdk.internal.wire.Request;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A decoded value, with the reply that it came from and what that reply depends on.
 *
 * @param forEachCaller gives the value, or after its first call a new one if callers cannot share
 *     it
 */
public record Tagged<V>(
    V value, Reply reply, Dependencies dependencies, Supplier<V> forEachCaller) {
  /** Finds the dependencies in the inner decoder's own pass, so the body is parsed only once. */
  public static <V> Decoder<Tagged<V>> decoder(Decoder<V> inner) {
    return new Tagging<>(inner);
  }

  private record Tagging<V>(Decoder<V> inner) implements Decoder<Tagged<V>> {
    @Override
    public Tagged<V> decode(Reply reply, Request request, Mapping mapping) throws IOException {
      DependencyCollector found = new DependencyCollector(request);
      Reply watched =
          new Reply(
              reply.status(),
              reply.headers(),
              reply.body().readThrough(json -> new TaggingParser(json, found)));
      V value = inner.decode(watched, request, mapping);
      Supplier<V> forEachCaller =
          inner.givesShareableValues(request, mapping)
              ? () -> value
              : decodingAgainAfter(value, reply, request, mapping);
      return new Tagged<>(value, reply, found.dependencies(), forEachCaller);
    }

    private Supplier<V> decodingAgainAfter(V first, Reply reply, Request request, Mapping mapping) {
      AtomicReference<@Nullable V> untaken = new AtomicReference<>(first);
      return () -> {
        V value = untaken.getAndSet(null);
        try {
          return value != null ? value : inner.decode(reply, request, mapping);
        } catch (IOException e) {
          throw new UncheckedIOException("A reply that was read once cannot be read again", e);
        }
      };
    }
  }
}
