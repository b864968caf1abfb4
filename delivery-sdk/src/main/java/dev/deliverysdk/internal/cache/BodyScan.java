package dev.deliverysdk.internal.cache;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.deliverysdk.internal.wire.Json;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One pass over a response of any endpoint, for the objects that it holds or names. It skips what
 * has an unexpected shape, as a decoder may have had no need of it.
 */
final class BodyScan {
  private static final Pattern ID_ATTRIBUTE =
      Pattern.compile("data-(item|asset|image)-id=\"([^\"]+)\"");

  final Set<String> tags = new HashSet<>();

  /** The codenames of items that are named, whether or not they came along. */
  final Set<String> linked = new HashSet<>();

  /** The codenames of the items that came, by ID. */
  final Map<String, String> present = new HashMap<>();

  /** The codenames of the types of the items that came or are hyperlinked. */
  final Set<String> types = new HashSet<>();

  private final Set<String> hyperlinkedIds = new HashSet<>();
  private final Set<String> describedIds = new HashSet<>();

  private interface Step {
    void read(String key) throws IOException;
  }

  /** Returns the number of bytes read. */
  long read(JsonParser json) throws IOException {
    each(
        json,
        key -> {
          switch (key) {
            case "item" -> item(json);
            case "items", "modular_content" -> each(json, any -> item(json));
            case "system" -> system(json);
            case "elements" -> each(json, any -> element(json));
            default -> {}
          }
        });
    linked.forEach(codename -> tags.add(Tags.item(codename)));
    types.forEach(codename -> tags.add(Tags.type(codename)));
    hyperlinkedIds.forEach(id -> tags.add(Tags.id(id)));
    if (!Set.copyOf(present.values()).containsAll(linked)) {
      tags.add(Tags.LINK_BY_CODENAME);
    }
    if (!describedIds.containsAll(hyperlinkedIds)) {
      tags.add(Tags.LINK_BY_ID);
    }
    return json.currentLocation().getByteOffset();
  }

  private void item(JsonParser json) throws IOException {
    each(
        json,
        key -> {
          switch (key) {
            case "system" -> itemSystem(json);
            case "elements" -> each(json, any -> element(json));
            default -> {}
          }
        });
  }

  /** Reads an item's, a type's or a taxonomy group's. */
  private Map<String, String> system(JsonParser json) throws IOException {
    Map<String, String> system = new HashMap<>();
    each(json, property -> system.put(property, json.getText()));
    tags.add(Tags.id(system.getOrDefault("id", "")));
    return system;
  }

  private void itemSystem(JsonParser json) throws IOException {
    Map<String, String> system = system(json);
    String codename = system.getOrDefault("codename", "");
    present.put(system.getOrDefault("id", ""), codename);
    tags.add(Tags.item(codename));
    types.add(system.getOrDefault("type", ""));
  }

  private void element(JsonParser json) throws IOException {
    each(
        json,
        key -> {
          switch (key) {
            case "value", "modular_content" -> value(json);
            case "links" -> each(json, id -> hyperlink(id, json));
            case "images" -> each(json, this::asset);
            case "taxonomy_group" ->
                tags.addAll(List.of(Tags.taxonomy(json.getText()), Tags.ANY_TAXONOMY));
            default -> {}
          }
        });
  }

  /** Goes by shape, since an element's type may come after its value, or be a new one. */
  private void value(JsonParser json) throws IOException {
    if (json.hasToken(JsonToken.VALUE_STRING)) {
      markup(json.getText());
    } else if (json.hasToken(JsonToken.START_ARRAY)) {
      each(json, any -> member(json));
    }
  }

  private void member(JsonParser json) throws IOException {
    if (json.hasToken(JsonToken.VALUE_STRING)) {
      linked.add(json.getText());
    }
    each(
        json,
        key -> {
          if (key.equals("url")) {
            tags.addAll(List.of(Tags.UNNAMED_ASSET, Tags.ANY_ASSET));
          }
        });
  }

  /** A link to an unpublished item, or to an asset, is in the markup and nowhere else. */
  private void markup(String text) {
    if (!text.contains("-id=\"")) {
      return;
    }
    for (Matcher attribute = ID_ATTRIBUTE.matcher(text); attribute.find(); ) {
      if (attribute.group(1).equals("item")) {
        hyperlinkedIds.add(attribute.group(2));
      } else {
        asset(attribute.group(2));
      }
    }
  }

  private void hyperlink(String id, JsonParser json) throws IOException {
    hyperlinkedIds.add(id);
    describedIds.add(id);
    each(
        json,
        key -> {
          switch (key) {
            case "codename" -> tags.add(Tags.item(json.getText()));
            case "type" -> types.add(json.getText());
            default -> {}
          }
        });
  }

  private void asset(String id) {
    tags.addAll(List.of(Tags.id(id), Tags.ANY_ASSET));
  }

  /** Visits the members of an object or an array, and skips what the step leaves unread. */
  private static void each(JsonParser json, Step step) throws IOException {
    if (json.hasToken(JsonToken.START_OBJECT)) {
      for (String key = Json.nextKey(json); key != null; key = Json.nextKey(json)) {
        step.read(key);
        json.skipChildren();
      }
    } else if (json.hasToken(JsonToken.START_ARRAY)) {
      while (json.nextToken() != JsonToken.END_ARRAY) {
        step.read("");
        json.skipChildren();
      }
    }
  }
}
