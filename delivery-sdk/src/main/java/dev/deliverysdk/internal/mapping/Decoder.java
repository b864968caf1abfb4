package dev.deliverysdk.internal.mapping;

import dev.deliverysdk.internal.wire.Reply;
import dev.deliverysdk.internal.wire.Request;
import java.io.IOException;

/** Turns a successful reply into a value. Equal decoders give equal values. */
public interface Decoder<V> {
  V decode(Reply reply, Request request, Mapping mapping) throws IOException;

  /** Whether callers can share one value. They cannot if it may hold beans, which have setters. */
  default boolean givesShareableValues(Request request, Mapping mapping) {
    return true;
  }
}
