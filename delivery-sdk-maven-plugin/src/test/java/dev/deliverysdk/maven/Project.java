package dev.deliverysdk.maven;

import static dev.deliverysdk.maven.Schemas.schema;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deliverysdk.content.Codename;
import dev.deliverysdk.content.ItemSystem;
import java.io.IOException;
import java.lang.reflect.RecordComponent;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.apache.maven.project.MavenProject;

/**
 * A user's project in a folder: runs the goal, compiles as strictly as javac can, loads classes.
 */
final class Project {
  final Path schema;
  final Path generated;
  final GenerateMojo goal = new GenerateMojo();

  private final Path sources;
  private final Path classes;

  Project(Path folder) {
    schema = folder.resolve("schema.json");
    sources = folder.resolve("sources");
    generated = sources.resolve("shop/content");
    classes = folder.resolve("classes");
    goal.schema = schema.toFile();
    goal.packageName = "shop.content";
    goal.outputDirectory = sources.toFile();
    goal.project = new MavenProject();
  }

  void generate(String json) throws Exception {
    Files.writeString(schema, json);
    goal.execute();
  }

  /** The generated files' text by their names. */
  SortedMap<String, String> files() throws IOException {
    SortedMap<String, String> texts = new TreeMap<>();
    try (Stream<Path> files = Files.list(generated)) {
      for (Path file : files.toList()) {
        texts.put(file.getFileName().toString(), Files.readString(file));
      }
    }
    return texts;
  }

  /** The errors and warnings of the generated code and these statements that use it. */
  List<String> problemsWith(String statements) throws IOException {
    Path user =
        Files.writeString(
            sources.resolve("User.java"),
            "import shop.content.*; import dev.deliverysdk.query.Query; class User { void use() {"
                + statements
                + "}}");
    List<Path> files = new ArrayList<>(List.of(user));
    files().keySet().forEach(name -> files.add(generated.resolve(name)));
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    DiagnosticCollector<JavaFileObject> problems = new DiagnosticCollector<>();
    List<String> options =
        List.of(
            "--release",
            "17",
            "-proc:none",
            "-Xdiags:verbose",
            "-Xlint:all,-path",
            "-Xdoclint:all,-missing",
            "-d",
            classes.toString());
    try (StandardJavaFileManager manager =
        javac.getStandardFileManager(problems, Locale.ROOT, US_ASCII)) {
      javac
          .getTask(
              null, manager, problems, options, null, manager.getJavaFileObjectsFromPaths(files))
          .call();
    }
    return problems.getDiagnostics().stream().map(Object::toString).toList();
  }

  /** Compiles the generated code, and gives its {@code Models.ALL} by content type. */
  Map<String, Class<?>> models() throws Exception {
    assertThat(problemsWith("")).isEmpty();
    ClassLoader loader =
        new URLClassLoader(new URL[] {classes.toUri().toURL()}, getClass().getClassLoader());
    Map<String, Class<?>> models = new TreeMap<>();
    for (Object model :
        (List<?>) loader.loadClass("shop.content.Models").getField("ALL").get(null)) {
      models.put(((Class<?>) model).getAnnotation(Codename.class).value(), (Class<?>) model);
    }
    return models;
  }

  /** A record's values by element codename. */
  static Map<String, Object> valuesOf(Object record) throws ReflectiveOperationException {
    Map<String, Object> values = new HashMap<>();
    for (RecordComponent component : record.getClass().getRecordComponents()) {
      if (component.getType() != ItemSystem.class) {
        values.put(
            component.getAnnotation(Codename.class).value(),
            component.getAccessor().invoke(record));
      }
    }
    return values;
  }
}
