package dev.deliverysdk.maven;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;

/** Fails if an environment's types or taxonomies differ from the schema file, and says how. */
@Mojo(name = "check", defaultPhase = LifecyclePhase.VERIFY, threadSafe = true)
public final class CheckMojo extends EnvironmentMojo {
  @Override
  void run(Path schemaFile) throws IOException, MojoFailureException {
    Schema saved = SchemaFile.read(schemaFile, getLog()::warn);
    List<String> differences = Drift.between(saved, fetchSchema());
    if (!differences.isEmpty()) {
      throw new MojoFailureException(
          "The environment has drifted from "
              + schemaFile
              + ":\n  "
              + String.join("\n  ", differences)
              + "\nTo accept this, run mvn delivery-sdk:pull.");
    }
    getLog().info(saved + " match the environment.");
  }
}
