package dev.deliverysdk.maven;

import dev.deliverysdk.schema.ContentType;
import dev.deliverysdk.schema.ElementDefinition;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.Map;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.jspecify.annotations.Nullable;

/**
 * Writes a record for each content type in the schema file, with typed filter fields and constants
 * for options and terms, and adds them to the project's sources. It needs no network.
 */
@Mojo(name = "generate", defaultPhase = LifecyclePhase.GENERATE_SOURCES, threadSafe = true)
@SuppressWarnings("NullAway.Init") // Maven sets the parameters.
public final class GenerateMojo extends SchemaMojo {
  /** The package of the generated classes. */
  @Parameter(property = "delivery.packageName", required = true)
  String packageName;

  /** The source root to write to. */
  @Parameter(
      property = "delivery.outputDirectory",
      defaultValue = "${project.build.directory}/generated-sources/delivery-sdk")
  File outputDirectory;

  /**
   * The types that linked items elements hold, which the API does not tell. Each entry is named
   * {@code type.element}, and has one codename or several with commas between them.
   */
  @Parameter Map<String, @Nullable String> linkedTypes = Map.of();

  /** Whether dates are {@code ZonedDateTime}s in the editor's time zone, and not instants. */
  @Parameter(property = "delivery.zonedDates", defaultValue = "false")
  boolean zonedDates;

  @Parameter(defaultValue = "${project}", readonly = true, required = true)
  MavenProject project;

  @Override
  void run(Path schemaFile) throws IOException {
    Schema saved = SchemaFile.read(schemaFile, getLog()::warn);
    saved.types().forEach(this::warnOfUnknownKinds);
    Class<?> dateType = zonedDates ? ZonedDateTime.class : Instant.class;
    Map<String, String> sources =
        new Generator(saved, packageName.strip(), linkedTypes, dateType).sources();
    int written = new SourceFolder(outputDirectory.toPath(), packageName.strip()).update(sources);
    project.addCompileSourceRoot(outputDirectory.getPath());
    getLog().info(saved + ": " + written + " of " + sources.size() + " source files changed.");
  }

  private void warnOfUnknownKinds(ContentType type) {
    for (ElementDefinition element : type.elements().values()) {
      if (!ElementKind.isKnown(element.type())) {
        getLog()
            .warn(
                "Element %s is of the unknown kind %s, so it is a raw Element with no filter field."
                    .formatted(
                        Schema.quote(type.codename() + "." + element.codename()),
                        Schema.quote(element.type())));
      }
    }
  }
}
