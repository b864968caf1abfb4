package dev.deliverysdk.internal.mapping;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import dev.deliverysdk.internal.wire.Reply;
import dev.deliverysdk.internal.wire.Request;
import java.io.IOException;
import java.io.InputStream;

/** Gives a body as it came, once it has proved to be whole JSON. */
public record RawDecoder() implements Decoder<String> {
  @Override
  public String decode(Reply reply, Request request, Mapping mapping) throws IOException {
    reply.body().read(JsonParser::skipChildren);
    try (InputStream body = reply.body().open()) {
      return new String(body.readAllBytes(), UTF_8);
    }
  }
}
