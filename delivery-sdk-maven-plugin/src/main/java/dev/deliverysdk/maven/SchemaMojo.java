package dev.deliverysdk.maven;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;

/** What every goal has: the schema file, and errors that read as a message and not as a crash. */
@SuppressWarnings("NullAway.Init") // Maven sets the parameters.
abstract class SchemaMojo extends AbstractMojo {
  /** The JSON file of content types and taxonomies. */
  @Parameter(
      property = "delivery.schema",
      defaultValue = "${project.basedir}/src/main/delivery/schema.json")
  File schema;

  /** Whether to do nothing. */
  @Parameter(property = "delivery.skip", defaultValue = "false")
  boolean skip;

  @Override
  public final void execute() throws MojoExecutionException, MojoFailureException {
    if (skip) {
      getLog().info("Skipped.");
      return;
    }
    try {
      run(schema.toPath());
    } catch (IllegalArgumentException e) {
      throw new MojoFailureException(e.getMessage(), e);
    } catch (IOException e) {
      throw new MojoExecutionException("Cannot read or write a file: " + e, e);
    }
  }

  /** Throws {@link IllegalArgumentException} for a setting or file that the user must correct. */
  abstract void run(Path schemaFile) throws IOException, MojoFailureException;
}
