package dev.deliverysdk.webhook;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import dev.deliverysdk.content.ContentChange;
import dev.deliverysdk.content.ContentChange.Event;
import dev.deliverysdk.content.ItemSystem;
import dev.deliverysdk.internal.mapping.ChangeKinds;
import dev.deliverysdk.internal.mapping.SchemaReaders;
import dev.deliverysdk.internal.wire.Body;
import dev.deliverysdk.internal.wire.Json;
import dev.deliverysdk.webhook.WebhookException.Reason;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads the body of a webhook request. */
final class Notifications {
  private Notifications() {}

  static List<ContentChange> read(byte[] body) {
    JsonNode notifications;
    try {
      notifications = Body.of(body).read(Json::tree).path("notifications");
    } catch (IOException e) {
      throw new WebhookException(Reason.BAD_PAYLOAD, "The body is signed, but is not JSON.");
    }
    if (!notifications.isArray()) {
      throw new WebhookException(
          Reason.BAD_PAYLOAD, "The body is signed, but has no \"notifications\" array.");
    }
    List<ContentChange> changes = new ArrayList<>();
    notifications.forEach(notification -> changes.add(change(notification)));
    return List.copyOf(changes);
  }

  /**
   * One that cannot be read is unknown, not an error: the CMS would repeat a refused request for
   * days, and hold back all later ones.
   */
  private static ContentChange change(JsonNode notification) {
    JsonNode message = notification.path("message");
    String objectType = message.path("object_type").asText("");
    try (JsonParser data = notification.path("data").traverse()) {
      data.nextToken();
      ItemSystem of = SchemaReaders.systemOf(data);
      return ChangeKinds.change(objectType, event(message, of.lastModified()), of);
    } catch (IOException e) {
      return new ContentChange.Unknown(event(message, Instant.EPOCH), objectType, "", "", "");
    }
  }

  private static Event event(JsonNode message, Instant timestamp) {
    Map<String, String> context = new HashMap<>();
    for (Map.Entry<String, JsonNode> entry : message.path("action_context").properties()) {
      JsonNode value = entry.getValue();
      context.put(entry.getKey(), value.isContainerNode() ? value.toString() : value.asText(""));
    }
    return new Event(
        message.path("action").asText(""),
        timestamp,
        Optional.ofNullable(message.path("environment_id").textValue()),
        Optional.ofNullable(message.path("delivery_slot").textValue()),
        context);
  }
}
