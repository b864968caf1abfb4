package dev.deliverysdk.maven;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;

/**
 * Runs what the {@code generate} goal does, without Maven. It is in this package to reach the
 * generator.
 */
public final class Generation {
  private Generation() {}

  /** Returns how many files it wrote. */
  public static int run(Path schema, Path output) throws IOException {
    Map<String, String> sources =
        new Generator(SchemaFile.read(schema, warning -> {}), "models", Map.of(), Instant.class)
            .sources();
    return new SourceFolder(output, "models").update(sources);
  }
}
