package dev.deliverysdk.content;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deliverysdk.query.Page;
import dev.deliverysdk.query.SavedResponse;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A modular application stores a result and writes it, with only its own line of Jackson added. */
class ModulePathTest {
  private static final String SDK_AND_ITS_LIBRARIES =
      ".*(delivery-sdk.target.classes|(failsafe|http(client|core)5|jsoup|caffeine|slf4j-api|jspecify)[^/\\\\]*jar|fasterxml.*)";
  private static final String PROGRAM =
      """
      package site;

      import dev.deliverysdk.query.*;
      import java.io.*;

      public class Main {
        public static void main(String[] args) throws Exception {
          var bytes = new ByteArrayOutputStream();
          new ObjectOutputStream(bytes)
              .writeObject(Page.of(SavedResponse.read(java.nio.file.Path.of(args[0])).items()));
          Object page = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
          System.out.print(%s.writeValueAsString(page));
        }
      }
      """;

  @ParameterizedTest
  @EnumSource
  void jsonIsTheSameAsOnTheClassPath(Mappers line, @TempDir Path folder) throws Exception {
    boolean two = line == Mappers.JACKSON_2;
    String modules =
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
            .filter(
                jar ->
                    jar.matches(SDK_AND_ITS_LIBRARIES)
                        || (!two && jar.matches(".*tools.jackson.*")))
            .collect(joining(File.pathSeparator));
    Path descriptor =
        Files.writeString(
            folder.resolve("module-info.java"),
            "module site { requires dev.deliverysdk; requires %s.jackson.databind; }"
                .formatted(two ? "com.fasterxml" : "tools"));
    Path program =
        Files.writeString(
            folder.resolve("Main.java"),
            PROGRAM.formatted(
                two
                    ? "new com.fasterxml.jackson.databind.ObjectMapper().findAndRegisterModules()"
                        + ".disable(com.fasterxml.jackson.databind.SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)"
                    : "new tools.jackson.databind.json.JsonMapper()"));
    String classes = folder.resolve("classes").toString();
    String[] compile = {"-p", modules, "-d", classes, descriptor.toString(), program.toString()};
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, compile)).isZero();
    Path response = Path.of("src/test/resources/values/response.json");
    Path errors = folder.resolve("errors.txt");

    Process java =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--module-path=" + classes + File.pathSeparator + modules,
                "--module=site/site.Main",
                response.toString())
            .redirectError(errors.toFile())
            .start();
    String written = new String(java.getInputStream().readAllBytes(), UTF_8);

    assertThat(java.waitFor()).as(Files.readString(errors)).isZero();
    assertThat(Mappers.TWO.readTree(written))
        .isEqualTo(line.tree(Page.of(SavedResponse.read(response).items())));
  }
}
