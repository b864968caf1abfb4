package dev.deliverysdk.internal.mapping;

import dev.deliverysdk.internal.wire.Reply;
import dev.deliverysdk.internal.wire.Request;
import java.io.IOException;

/** Turns a successful reply into an immutable value. Equal decoders give equal values. */
public interface Decoder<V> {
  V decode(Reply reply, Request request, Mapping mapping) throws IOException;
}
