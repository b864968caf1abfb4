package dev.deliverysdk.content;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.datatype.jdk8.Jdk8Module;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import java.io.IOException;
import java.io.UncheckedIOException;
import tools.jackson.databind.json.JsonMapper;

/** An application's own mappers, which know nothing of the SDK or let Jackson find its module. */
enum Mappers {
  JACKSON_2,
  JACKSON_3,
  JACKSON_2_WITH_MODULES,
  JACKSON_3_WITH_MODULES;

  static final ObjectMapper TWO =
      new ObjectMapper()
          .registerModules(new Jdk8Module(), new JavaTimeModule())
          .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS);
  static final JsonMapper THREE = new JsonMapper();
  static final ObjectMapper TWO_WITH_MODULES = TWO.copy().findAndRegisterModules();
  static final JsonMapper THREE_WITH_MODULES = JsonMapper.builder().findAndAddModules().build();

  String write(Object value) {
    try {
      return switch (this) {
        case JACKSON_2 -> TWO.writeValueAsString(value);
        case JACKSON_3 -> THREE.writeValueAsString(value);
        case JACKSON_2_WITH_MODULES -> TWO_WITH_MODULES.writeValueAsString(value);
        case JACKSON_3_WITH_MODULES -> THREE_WITH_MODULES.writeValueAsString(value);
      };
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  JsonNode tree(Object value) {
    return parse(write(value));
  }

  /** Parses JSON, in which a test may write single quotes. */
  static JsonNode expected(String json) {
    return parse(json.replace('\'', '"'));
  }

  private static JsonNode parse(String json) {
    try {
      return TWO.readTree(json);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
