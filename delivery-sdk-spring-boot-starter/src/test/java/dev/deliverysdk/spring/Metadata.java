package dev.deliverysdk.spring;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** What IDEs are told of the settings. */
final class Metadata {
  private Metadata() {}

  static JsonNode properties() throws IOException {
    return new ObjectMapper()
        .readTree(Path.of("target/classes/META-INF/spring-configuration-metadata.json").toFile())
        .path("properties");
  }

  static List<String> settings() throws IOException {
    return properties().findValuesAsText("name");
  }
}
