package dev.deliverysdk.internal.wire;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.util.JsonRecyclerPools;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * Steps for a streaming parser. Each reads the value whose first token is current, takes {@code
 * null} for empty, and refuses a value of another shape.
 */
public final class Json {
  public static final int MAX_NESTING = 200;
  public static final int MAX_STRING_LENGTH = 4_000_000;
  private static final int POOLED_BUFFERS = 16;

  public static final JsonFactory FACTORY =
      JsonFactory.builder()
          // By default each thread keeps buffers, which would pin an undeployed application.
          .recyclerPool(JsonRecyclerPools.newBoundedPool(POOLED_BUFFERS))
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(MAX_NESTING)
                  .maxStringLength(MAX_STRING_LENGTH)
                  .build())
          .build();

  private Json() {}

  /** Reads one value. */
  public interface Reader<T> {
    T read(JsonParser json) throws IOException;
  }

  /** Reads the value of one entry of an object. */
  public interface EntryReader<T> {
    T read(String key, JsonParser json) throws IOException;
  }

  /** Returns the first key of an object, with the parser on its value, or null if it has none. */
  public static @Nullable String firstKey(JsonParser json) throws IOException {
    return isNullElse(json, JsonToken.START_OBJECT, "an object") ? null : nextKey(json);
  }

  /** Returns the next key, with the parser on its value, or null at the end of the object. */
  public static @Nullable String nextKey(JsonParser json) throws IOException {
    String key = json.nextFieldName();
    if (key != null) {
      json.nextToken();
    }
    return key;
  }

  public static String string(JsonParser json) throws IOException {
    return isNullElse(json, JsonToken.VALUE_STRING, "a string") ? "" : json.getText();
  }

  public static Optional<String> optionalString(JsonParser json) throws IOException {
    String text = string(json);
    return text.isEmpty() ? Optional.empty() : Optional.of(text);
  }

  public static OptionalInt optionalInt(JsonParser json) throws IOException {
    return json.hasToken(JsonToken.VALUE_NULL)
        ? OptionalInt.empty()
        : OptionalInt.of(json.getIntValue());
  }

  public static Optional<BigDecimal> optionalDecimal(JsonParser json) throws IOException {
    try {
      return json.hasToken(JsonToken.VALUE_NULL)
          ? Optional.empty()
          : Optional.of(json.getDecimalValue());
    } catch (NumberFormatException e) {
      throw unexpected(json, "a number of ordinary size");
    }
  }

  public static Optional<Instant> optionalInstant(JsonParser json) throws IOException {
    String text = string(json);
    try {
      return text.isEmpty() ? Optional.empty() : Optional.of(Timestamps.parse(text));
    } catch (DateTimeException e) {
      throw unexpected(json, "a date and time");
    }
  }

  public static <T> List<T> list(JsonParser json, Reader<T> reader) throws IOException {
    if (isNullElse(json, JsonToken.START_ARRAY, "an array")
        || json.nextToken() == JsonToken.END_ARRAY) {
      return List.of();
    }
    T first = reader.read(json);
    if (json.nextToken() == JsonToken.END_ARRAY) {
      return List.of(first);
    }
    List<T> values = new ArrayList<>();
    values.add(first);
    do {
      values.add(reader.read(json));
    } while (json.nextToken() != JsonToken.END_ARRAY);
    return List.copyOf(values);
  }

  /** Reads an object into an unmodifiable map that keeps its order. */
  public static <T> Map<String, T> map(JsonParser json, EntryReader<T> reader) throws IOException {
    String key = firstKey(json);
    if (key == null) {
      return Map.of();
    }
    T first = reader.read(key, json);
    String next = nextKey(json);
    if (next == null) {
      return Map.of(key, first);
    }
    Map<String, T> entries = new LinkedHashMap<>();
    entries.put(key, first);
    for (; next != null; next = nextKey(json)) {
      entries.put(next, reader.read(next, json));
    }
    return Collections.unmodifiableMap(entries);
  }

  /** Reads a tree, for small or unusual values where speed is not at stake. */
  public static JsonNode tree(JsonParser json) throws IOException {
    return Trees.MAPPER.readValue(json, JsonNode.class);
  }

  public static JsonProcessingException unexpected(JsonParser json, String expected) {
    String path = json.getParsingContext().pathAsPointer().toString();
    return new ShapeException(
        "expected " + expected + (path.isEmpty() ? " at the top level" : " at \"" + path + "\""));
  }

  private static boolean isNullElse(JsonParser json, JsonToken token, String expected)
      throws IOException {
    if (json.hasToken(token)) {
      return false;
    }
    if (json.hasToken(JsonToken.VALUE_NULL)) {
      return true;
    }
    throw unexpected(json, expected);
  }

  /** Well-formed JSON of the wrong shape. */
  private static final class ShapeException extends JsonProcessingException {
    private static final long serialVersionUID = 1L;

    ShapeException(String message) {
      super(message);
    }
  }

  /** A holder, so that a program that reads only items never waits for a mapper to load. */
  private static final class Trees {
    static final ObjectMapper MAPPER =
        JsonMapper.builder()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .build();
  }
}
