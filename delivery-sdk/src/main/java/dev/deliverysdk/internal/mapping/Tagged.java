package dev.deliverysdk.internal.mapping;

import dev.deliverysdk.internal.wire.Reply;
import dev.deliverysdk.internal.wire.Request;
import java.io.IOException;

/** A decoded value, with the reply that it came from and what that reply depends on. */
public record Tagged<V>(V value, Reply reply, Dependencies dependencies) {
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
      return new Tagged<>(value, reply, found.dependencies());
    }
  }
}
