package dev.deliverysdk.testkit;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.ThreadLocalRandom;
import wiremock.com.fasterxml.jackson.databind.JsonNode;
import wiremock.com.fasterxml.jackson.databind.node.ObjectNode;

/** The last change to each object, in order, and the Sync API over it. */
final class SyncLog {
  private static final List<String> COLLECTIONS =
      List.of("items", "types", "languages", "taxonomies");

  private record Subject(Slot slot, String collection, String id, String language) {}

  private record Delta(Subject subject, JsonNode json) {}

  // Keeps a token from before a reset or restart from silently missing changes.
  private final long epoch = ThreadLocalRandom.current().nextLong();
  private final NavigableMap<Long, Delta> deltas = new TreeMap<>();
  private final Map<Subject, Long> positions = new HashMap<>();
  private long position;

  void itemChanged(ItemEvent event) {
    add(
        event.slot(),
        "items",
        event.isRemoval() ? "deleted" : "changed",
        event.variant().summary());
  }

  void schemaChanged(Schema.Kind kind, JsonNode system) {
    for (Slot slot : Slot.values()) {
      add(slot, kind.wireName(), "changed", system);
    }
  }

  Reply init(Slot slot) {
    return reply(slot, List.of(), position);
  }

  Reply since(Slot slot, String token, int pageSize) {
    long after = Tokens.read(purpose(slot), token).path("after").asLong();
    List<Map.Entry<Long, Delta>> page =
        deltas.tailMap(after, false).entrySet().stream()
            .filter(entry -> entry.getValue().subject().slot() == slot)
            .limit(pageSize)
            .toList();
    long reached = page.isEmpty() ? position : page.get(page.size() - 1).getKey();
    return reply(slot, page.stream().map(Map.Entry::getValue).toList(), reached);
  }

  private void add(Slot slot, String collection, String changeType, JsonNode system) {
    Subject subject =
        new Subject(slot, collection, Json.text(system, "id"), Json.text(system, "language"));
    ObjectNode json = Json.object().put("change_type", changeType).put("timestamp", Json.now());
    json.putObject("data").set("system", system);
    position++;
    Long earlier = positions.put(subject, position);
    if (earlier != null) {
      deltas.remove(earlier);
    }
    deltas.put(position, new Delta(subject, json));
  }

  private Reply reply(Slot slot, List<Delta> page, long reached) {
    ObjectNode body = Json.object();
    COLLECTIONS.forEach(body::putArray);
    page.forEach(delta -> body.withArrayProperty(delta.subject().collection()).add(delta.json()));
    return Reply.json(200, body)
        .with(Tokens.HEADER, Tokens.write(purpose(slot), Json.object().put("after", reached)));
  }

  private String purpose(Slot slot) {
    return "sync " + slot + " " + epoch;
  }
}
