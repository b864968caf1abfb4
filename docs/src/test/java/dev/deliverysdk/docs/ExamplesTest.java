package dev.deliverysdk.docs;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaFileObject;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;

/**
 * Compiles every Java block of the README and the manual. A block is whole declarations or plain
 * statements. It may use {@code imports.txt}, {@code assumed.md} and its page's earlier blocks.
 */
class ExamplesTest {
  private static final Path RESOURCES = Path.of("src/test/resources");

  @Test
  void everyExampleCompiles() throws IOException {
    List<Block> blocks = new ArrayList<>();
    for (Path page : Manual.pages()) {
      blocks.addAll(Block.in(Manual.ROOT.relativize(page).toString(), Files.readString(page)));
    }

    assertThat(blocks).isNotEmpty();
    List<String> errors = errorsIn(blocks);
    assertThat(errors).withFailMessage("%n%s", String.join("\n", errors)).isEmpty();
  }

  @Test
  void anErrorNamesItsPageAndLineAndNothingValidIsAnError() throws IOException {
    String page =
        """
        ```java
        record Article(String headline) {}
        ```
        ```java
        import java.util.zip.CRC32;
        Article article = client.fetch(Query.item("a", Article.class));
        var sum = new CRC32();
        ```
        ```java
        package example;
        import java.util.List;
        public class Main {
          public static void main(String[] args) { List.of(new Main()); }
        }
        ```
        ```java
        String headline = article.headline();
        String title = article.title();
        ```
        """;

    assertThat(errorsIn(Block.in("page.md", page)))
        .singleElement()
        .asString()
        .startsWith("page.md:18: ")
        .contains("title()");
  }

  private static List<String> errorsIn(List<Block> blocks) throws IOException {
    String imports =
        Files.readAllLines(RESOURCES.resolve("imports.txt")).stream()
            .filter(line -> line.startsWith("import "))
            .collect(joining());
    Block assumed =
        Block.in("assumed.md", Files.readString(RESOURCES.resolve("assumed.md"))).get(0);
    List<Example> examples = new ArrayList<>();
    examples.add(Example.of(assumed, "Assumed", "Object", imports));
    for (int i = 0; i < blocks.size(); i++) {
      boolean opensPage = i == 0 || !blocks.get(i - 1).page().equals(blocks.get(i).page());
      String parent = opensPage ? "Assumed" : "Example" + (i - 1);
      examples.add(Example.of(blocks.get(i), "Example" + i, parent, imports));
    }

    DiagnosticCollector<JavaFileObject> found = new DiagnosticCollector<>();
    List<String> options = List.of("--release", "17", "-proc:none");
    ((JavacTask)
            ToolProvider.getSystemJavaCompiler()
                .getTask(null, null, found, options, null, examples))
        .analyze();
    return found.getDiagnostics().stream()
        .filter(diagnostic -> diagnostic.getKind() == Diagnostic.Kind.ERROR)
        .map(
            error ->
                ((Example) error.getSource()).locate(error.getLineNumber())
                    + ": "
                    + error.getMessage(Locale.ROOT))
        .toList();
  }
}
