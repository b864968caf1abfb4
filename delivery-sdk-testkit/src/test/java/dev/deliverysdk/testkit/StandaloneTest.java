package dev.deliverysdk.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.tomakehurst.wiremock.WireMockServer;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.loader.launch.JarLauncher;

class StandaloneTest {
  @Test
  void servesClassPathContentFromInsideASpringBootJar(@TempDir Path folder) throws Exception {
    Path jar = bootJar(folder.resolve("my app.jar"));
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    Process process =
        new ProcessBuilder(
                java,
                "-XX:TieredStopAtLevel=1",
                "-jar",
                jar.toString(),
                "classpath:cafe",
                "--port=0",
                "--fallback",
                "es-MX=es-ES")
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    try (BufferedReader output = process.inputReader()) {
      String line = output.readLine();
      assertThat(line).startsWith("Local Delivery API at http://127.0.0.1:");
      String url = line.substring(line.indexOf("http"));
      assertThat(
              Call.send("GET", url + "/items/on_roasts?language=es-MX")
                  .text("/item/elements/title/value"))
          .isEqualTo("Sobre el tueste");
      String photo =
          Call.send("GET", url + "/items/on_roasts").text("/item/elements/photo/value/0/url");
      assertThat(photo).startsWith("http://127.0.0.1:");
      assertThat(Call.send("GET", photo).header("Content-Type")).isEqualTo("image/png");
    } finally {
      process.destroyForcibly().waitFor();
    }
  }

  @Test
  void setsUpTheCdnLinkedFallbacksAndOneKeyForBothPermissions() {
    String options =
        "classpath:cafe --port 0 --linked-items-fall-back --cdn --cdn-refresh-millis 999999999"
            + " --requests-kept 1 --secure-key both --preview-key both";
    String[] key = {"Authorization", "Bearer both"};
    try (LocalDeliveryApi api = Standalone.configure(options.split(" ")).start()) {
      assertThat(Call.get(api, "/items/on_roasts?language=es-ES", key).keys("/modular_content"))
          .contains("ada");

      api.saveDraft(TestItem.of("author", "grace"));
      String preview = api.previewBaseUrl() + "/" + api.environmentId();
      assertThat(Call.send("GET", preview + "/items/grace", key).status()).isEqualTo(200);
      assertThat(Call.get(api, "/items/grace", key).status()).isEqualTo(404);

      assertThat(Call.get(api, "/items/ada", key).header("X-Cache")).isEqualTo("MISS");
      api.unpublish("ada");
      assertThat(Call.get(api, "/items/ada", key).header("X-Stale-Content")).isEqualTo("1");
      assertThat(Call.get(api, "/items/ada", key).header("X-Stale-Content")).isEqualTo("1");
      assertThat(Call.get(api, "/items/ada").status()).isEqualTo(401);
      assertThat(api.requests()).hasSize(1);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "--port 1, Name a folder",
    "a --port, needs a value",
    "a --port x, takes a number",
    "a --prot 1, Unknown option --prot",
    "a --cdn=true, takes no value",
    "a --fallback de, two languages"
  })
  void explainsMisuse(String arguments, String message) {
    assertThatThrownBy(() -> Standalone.configure(arguments.split(" ")))
        .hasMessageContainingAll(message, "Usage:");
  }

  private static Path bootJar(Path target) throws IOException, URISyntaxException {
    Map<String, byte[]> entries = new TreeMap<>();
    SourceFiles.onClassPath(JarLauncher.class.getClassLoader(), "org/springframework/boot/loader")
        .forEach((name, bytes) -> entries.put("org/springframework/boot/loader/" + name, bytes));
    SourceFiles.in(origin(Standalone.class))
        .forEach((name, bytes) -> entries.put("BOOT-INF/classes/" + name, bytes));
    SourceFiles.in(origin(StandaloneTest.class).resolve("cafe"))
        .forEach((name, bytes) -> entries.put("BOOT-INF/classes/cafe/" + name, bytes));
    Stream.of("BOOT-INF/", "BOOT-INF/classes/", "BOOT-INF/classes/cafe/", "BOOT-INF/lib/")
        .forEach(name -> entries.put(name, new byte[0]));
    entries.put("BOOT-INF/lib/wiremock.jar", Files.readAllBytes(origin(WireMockServer.class)));
    entries.put(
        "META-INF/MANIFEST.MF",
        ("Main-Class: "
                + JarLauncher.class.getName()
                + "\nStart-Class: "
                + Standalone.class.getName()
                + "\n")
            .getBytes(UTF_8));

    try (JarOutputStream jar = new JarOutputStream(Files.newOutputStream(target))) {
      jar.setMethod(ZipEntry.STORED);
      for (Map.Entry<String, byte[]> file : entries.entrySet()) {
        CRC32 checksum = new CRC32();
        checksum.update(file.getValue());
        JarEntry entry = new JarEntry(file.getKey());
        entry.setSize(file.getValue().length);
        entry.setCrc(checksum.getValue());
        jar.putNextEntry(entry);
        jar.write(file.getValue());
      }
    }
    return target;
  }

  private static Path origin(Class<?> type) throws URISyntaxException {
    return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
  }
}
