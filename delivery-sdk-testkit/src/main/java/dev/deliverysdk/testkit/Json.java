package dev.deliverysdk.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.Locale;
import java.util.function.UnaryOperator;
import wiremock.com.fasterxml.jackson.core.JsonLocation;
import wiremock.com.fasterxml.jackson.core.JsonParser;
import wiremock.com.fasterxml.jackson.core.JsonProcessingException;
import wiremock.com.fasterxml.jackson.core.JsonToken;
import wiremock.com.fasterxml.jackson.core.StreamReadFeature;
import wiremock.com.fasterxml.jackson.core.StreamWriteFeature;
import wiremock.com.fasterxml.jackson.databind.DeserializationFeature;
import wiremock.com.fasterxml.jackson.databind.JsonNode;
import wiremock.com.fasterxml.jackson.databind.ObjectMapper;
import wiremock.com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import wiremock.com.fasterxml.jackson.databind.json.JsonMapper;
import wiremock.com.fasterxml.jackson.databind.node.ArrayNode;
import wiremock.com.fasterxml.jackson.databind.node.JsonNodeFactory;
import wiremock.com.fasterxml.jackson.databind.node.ObjectNode;
import wiremock.com.fasterxml.jackson.databind.node.TextNode;

/** JSON through the Jackson inside WireMock, which cannot clash with an application's own. */
final class Json {
  private static final ObjectMapper MAPPER =
      JsonMapper.builder()
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .enable(StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN)
          .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .build();
  private static final DateTimeFormatter TRIMMED_ZEROS =
      new DateTimeFormatterBuilder().appendInstant(-1).toFormatter(Locale.ROOT);

  private Json() {}

  /** Throws {@link IllegalArgumentException}, with the place of the mistake, if it isn't JSON. */
  static JsonNode parse(byte[] json) {
    try {
      return MAPPER.readTree(json);
    } catch (JsonProcessingException e) {
      JsonLocation at = e.getLocation();
      String place =
          at == null ? "" : " at line " + at.getLineNr() + ", column " + at.getColumnNr();
      throw new IllegalArgumentException(
          "not valid JSON" + place + ": " + e.getOriginalMessage(), e);
    } catch (IOException e) {
      throw new IllegalArgumentException("not valid JSON: " + e.getMessage(), e);
    }
  }

  /** Whether the bytes start as a JSON object does, whatever follows. */
  static boolean opensObject(byte[] bytes) {
    try (JsonParser json = MAPPER.createParser(bytes)) {
      return json.nextToken() == JsonToken.START_OBJECT;
    } catch (IOException notJson) {
      return false;
    }
  }

  static byte[] bytes(JsonNode json) {
    try {
      return MAPPER.writeValueAsBytes(json);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Indented, with CRLF line ends, as webhooks are. */
  static byte[] indented(JsonNode json) {
    return json.toPrettyString().replaceAll("\r?\n", "\r\n").getBytes(UTF_8);
  }

  static ObjectNode object() {
    return JsonNodeFactory.instance.objectNode();
  }

  static ArrayNode array(Collection<? extends JsonNode> entries) {
    return JsonNodeFactory.instance.arrayNode(entries.size()).addAll(entries);
  }

  static ArrayNode strings(Collection<String> entries) {
    return array(entries.stream().map(TextNode::valueOf).toList());
  }

  /** A shallow copy. Stored nodes are shared between threads, so a change starts with one. */
  static ObjectNode copy(JsonNode object) {
    return object instanceof ObjectNode original ? object().setAll(original) : object();
  }

  static ObjectNode with(JsonNode object, String key, JsonNode value) {
    return copy(object).set(key, value);
  }

  static ObjectNode with(JsonNode object, String key, String value) {
    return copy(object).put(key, value);
  }

  /** The object with each value replaced by what the function makes of it. */
  static ObjectNode mapValues(JsonNode object, UnaryOperator<JsonNode> function) {
    ObjectNode result = object();
    object
        .properties()
        .forEach(entry -> result.set(entry.getKey(), function.apply(entry.getValue())));
    return result;
  }

  /** The text under a key, or "" if there is none. */
  static String text(JsonNode object, String key) {
    return object.path(key).asText("");
  }

  static String timestamp(Instant instant) {
    return TRIMMED_ZEROS.format(instant);
  }

  static String now() {
    return timestamp(Instant.now().truncatedTo(ChronoUnit.MICROS));
  }
}
