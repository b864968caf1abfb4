package dev.deliverysdk.maven;

import java.io.IOException;
import java.nio.file.Path;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Mojo;

/** Saves an environment's content types and taxonomies to the schema file. */
@Mojo(name = "pull", threadSafe = true)
public final class PullMojo extends EnvironmentMojo {
  @Override
  void run(Path schemaFile) throws IOException, MojoFailureException {
    Schema live = fetchSchema();
    boolean changed = SchemaFile.write(schemaFile, live);
    getLog().info(live + (changed ? " saved to " : " are already in ") + schemaFile);
  }
}
