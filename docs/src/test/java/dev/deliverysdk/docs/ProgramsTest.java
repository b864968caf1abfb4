package dev.deliverysdk.docs;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the programs that open the guides, each in a JVM of its own. */
class ProgramsTest {
  @ParameterizedTest
  @ValueSource(strings = {"navigation.md", "production.md"})
  void aProgramPrintsWhatItsPageShows(String name, @TempDir Path folder) throws Exception {
    String page = Files.readString(Manual.ROOT.resolve("docs").resolve(name));
    String program = Block.in(name, page).get(0).code();
    Path source = Files.writeString(folder.resolve("Program.java"), program);
    Path printed = folder.resolve("printed");
    Path log = folder.resolve("log");

    Process java =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                source.toString())
            .redirectOutput(printed.toFile())
            .redirectError(log.toFile())
            .start();
    try {
      assertThat(java.waitFor()).as(Files.readString(log)).isZero();
    } finally {
      java.destroyForcibly();
    }

    String output = String.join("\n", Files.readAllLines(printed));
    assertThat(page).contains(program + "```\n\n```text\n" + output + "\n```");
  }
}
