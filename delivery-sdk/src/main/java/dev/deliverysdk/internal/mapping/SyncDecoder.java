package dev.deliverysdk.internal.mapping;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import dev.deliverysdk.DeliveryMappingException;
import dev.deliverysdk.content.ContentChange;
import dev.deliverysdk.content.ContentChange.Event;
import dev.deliverysdk.content.ItemSystem;
import dev.deliverysdk.internal.wire.Json;
import dev.deliverysdk.internal.wire.Reply;
import dev.deliverysdk.internal.wire.Request;
import dev.deliverysdk.internal.wire.Timestamps;
import java.io.IOException;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Decodes the Sync API's deltas. */
public record SyncDecoder() implements Decoder<SyncDecoder.Deltas> {
  public record Deltas(List<ContentChange> changes, String token) {}

  @Override
  public Deltas decode(Reply reply, Request request, Mapping mapping) throws IOException {
    List<ContentChange> changes = reply.body().read(SyncDecoder::changes);
    Optional<String> token = reply.continuation();
    if (token.isEmpty()) {
      throw new DeliveryMappingException(
          "The reply to " + request + " has no X-Continuation token. Does a proxy remove it?",
          null);
    }
    return new Deltas(changes, token.get());
  }

  private static List<ContentChange> changes(JsonParser json) throws IOException {
    List<ContentChange> changes = new ArrayList<>();
    boolean recognized = false;
    for (String key = Json.firstKey(json); key != null; key = Json.nextKey(json)) {
      String kind = key;
      if (ChangeKinds.isKnown(kind)) {
        changes.addAll(Json.list(json, delta -> known(delta, kind)));
        recognized = true;
      } else if (json.hasToken(JsonToken.START_ARRAY)) {
        changes.addAll(unknown(key, Json.tree(json)));
      } else {
        json.skipChildren();
      }
    }
    // Taking any other object for "caught up" would move the token past unseen changes.
    if (!recognized) {
      throw Json.unexpected(json, "\"items\"");
    }
    return changes;
  }

  private static ContentChange known(JsonParser json, String kind) throws IOException {
    String action = "";
    Instant timestamp = Instant.EPOCH;
    ItemSystem system = null;
    for (String key = Json.firstKey(json); key != null; key = Json.nextKey(json)) {
      switch (key) {
        case "change_type" -> action = Json.string(json);
        case "timestamp" -> timestamp = Json.optionalInstant(json).orElse(timestamp);
        case "data" -> system = SchemaReaders.systemOf(json);
        default -> json.skipChildren();
      }
    }
    if (system == null) {
      throw Json.unexpected(json, "a change with \"data\"");
    }
    return ChangeKinds.change(kind, Event.of(action, timestamp), system);
  }

  /** A new array may have any shape, and need not hold changes at all. */
  private static List<ContentChange> unknown(String objectType, JsonNode deltas) {
    List<ContentChange> changes = new ArrayList<>();
    for (JsonNode delta : deltas) {
      if (delta.has("change_type")) {
        JsonNode system = delta.path("data").path("system");
        changes.add(
            new ContentChange.Unknown(
                Event.of(delta.path("change_type").asText(""), timestampOrEpoch(delta)),
                objectType,
                system.path("id").asText(""),
                system.path("name").asText(""),
                system.path("codename").asText("")));
      }
    }
    return changes;
  }

  private static Instant timestampOrEpoch(JsonNode delta) {
    try {
      return Timestamps.parse(delta.path("timestamp").asText(""));
    } catch (DateTimeException e) {
      return Instant.EPOCH;
    }
  }
}
