package dev.deliverysdk.internal.mapping;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.SerializedString;
import dev.deliverysdk.internal.wire.Json;
import java.io.IOException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The order in which the API usually sends an object's keys. The parser confirms a key that it
 * expects faster than it looks one up. Any other order reads the same.
 */
final class KeyOrder {
  private final SerializedString[] usual;

  KeyOrder(String... usual) {
    this.usual = Stream.of(usual).map(SerializedString::new).toArray(SerializedString[]::new);
  }

  /** Like {@link Json#firstKey}. */
  @Nullable String first(JsonParser json) throws IOException {
    return json.hasToken(JsonToken.START_OBJECT) ? next(json) : Json.firstKey(json);
  }

  /** Like {@link Json#nextKey}. */
  @Nullable String next(JsonParser json) throws IOException {
    int position = json.getParsingContext().getEntryCount();
    if (position >= usual.length) {
      return Json.nextKey(json);
    }
    if (!json.nextFieldName(usual[position]) && !json.hasToken(JsonToken.FIELD_NAME)) {
      return null;
    }
    String key = json.currentName();
    json.nextToken();
    return key;
  }
}
