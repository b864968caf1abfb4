package dev.deliverysdk.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.internal.mapping.Decoder;
import dev.deliverysdk.internal.mapping.Mapping;
import dev.deliverysdk.internal.mapping.ResponseDecoder;
import dev.deliverysdk.internal.wire.Body;
import dev.deliverysdk.internal.wire.Endpoint;
import dev.deliverysdk.internal.wire.Json;
import dev.deliverysdk.internal.wire.Reply;
import dev.deliverysdk.internal.wire.Request;
import dev.deliverysdk.query.Query;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;

/** Where a listing's time goes: each stage does all that the one before it does, and more. */
final class Stages {
  private Stages() {}

  static void run() throws Exception {
    Listings.warmUp();
    Table.header("200 typed items", "Share of the baseline's time");
    String json = Fiction.articles(200);
    byte[] bytes = json.getBytes(UTF_8);
    Reply reply =
        new Reply(
            200,
            List.of(),
            new Body(
                List.of(ByteBuffer.allocate(bytes.length).put(bytes)), false, true, bytes.length));
    Decoder<?> decoder = new ResponseDecoder<>(Models.Article.class);
    Mapping mapping = new Mapping(List.of(), false, null);
    try (Loopback server = Loopback.serving(json);
        DeliveryClient client = server.client().build()) {
      Map<String, Callable<?>> stages = new LinkedHashMap<>();
      stages.put("The baseline", new HandWritten(server.url())::articles);
      stages.put("Jackson tokenises bytes in memory", () -> tokenise(bytes, false));
      stages.put("and makes the strings", () -> tokenise(bytes, true));
      stages.put(
          "and the SDK builds records",
          () -> decoder.decode(reply, Request.to(Endpoint.ITEMS), mapping));
      stages.put(
          "and fetches the bytes first", () -> client.fetch(Query.items(Models.Article.class)));
      Iterator<Turns.Score> scores = Turns.take(1, List.copyOf(stages.values())).iterator();
      stages.keySet().forEach(stage -> Table.row(stage, scores.next().ratio()));
    }
  }

  private static List<String> tokenise(byte[] bytes, boolean keepStrings) throws IOException {
    List<String> strings = new ArrayList<>();
    try (JsonParser json = Json.FACTORY.createParser(bytes)) {
      while (json.nextToken() != null) {
        if (keepStrings && json.hasToken(JsonToken.VALUE_STRING)) {
          strings.add(json.getText());
        }
      }
    }
    return strings;
  }
}
