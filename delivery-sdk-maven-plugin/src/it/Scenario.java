import dev.deliverysdk.testkit.LocalDeliveryApi;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;

/** Uses the plugin as a team would, with real Maven, against the local Delivery API. */
public class Scenario {
  private static final String KEY = "made.up.key";
  private static final String SETTINGS =
      "<settings><servers><server><id>cms</id><password>%s</password></server></servers></settings>";

  private static Path work;

  /** Takes a copy of this folder, with a Maven repository in it. */
  public static void main(String[] args) throws Exception {
    work = Path.of(args[0]);
    Path generated = work.resolve("site/target/generated-sources/delivery-sdk/com/example/content");

    try (LocalDeliveryApi api = serve("content")) {
      expect(maven(api, "", "delivery-sdk:pull"), "BUILD FAILURE", "401", "DELIVERY_API_KEY");
      expect(
          maven(api, KEY, "delivery-sdk:pull", "test", "delivery-sdk:check"),
          "3 content types and 1 taxonomy groups saved",
          "Tests run: 1, Failures: 0, Errors: 0",
          "match the environment",
          "BUILD SUCCESS");
    }
    require(Files.exists(generated.resolve("Video.java")), "Video.java was not generated");
    FileTime written = Files.getLastModifiedTime(generated.resolve("Article.java"));

    Path settings = Files.writeString(work.resolve("settings.xml"), SETTINGS.formatted(KEY));
    try (LocalDeliveryApi api = serve("content/articles.json")) {
      expect(
          maven(api, KEY, "-X", "delivery-sdk:check"), "BUILD FAILURE", "type \"video\": removed");
      expect(
          maven(
              api,
              "",
              "-X",
              "-o",
              "-s",
              settings.toString(),
              "-Ddelivery.serverId=cms",
              "delivery-sdk:pull",
              "generate-sources"),
          "2 of 5 source files changed",
          "BUILD SUCCESS");
    }
    require(!Files.exists(generated.resolve("Video.java")), "Video.java was not removed");
    require(
        written.equals(Files.getLastModifiedTime(generated.resolve("Article.java"))),
        "Article.java was written again");
    System.out.println("The Maven plugin works in a project of its own.");
  }

  private static LocalDeliveryApi serve(String content) {
    return LocalDeliveryApi.builder().content(work.resolve(content)).secureApiKey(KEY).start();
  }

  private static String maven(LocalDeliveryApi api, String key, String... arguments)
      throws Exception {
    List<String> command = new ArrayList<>(List.of("mvn", "-B"));
    command.add("-Dmaven.repo.local=" + work.resolve("repository"));
    command.add("-Ddelivery.baseUrl=" + api.baseUrl());
    command.add("-Ddelivery.environmentId=" + api.environmentId());
    command.addAll(List.of(arguments));
    ProcessBuilder maven = new ProcessBuilder(command).directory(work.resolve("site").toFile());
    maven.environment().put("DELIVERY_API_KEY", key);
    Process process = maven.redirectErrorStream(true).start();
    String log = new String(process.getInputStream().readAllBytes());
    process.waitFor();
    require(!log.contains(KEY), "The key is in the log of " + command);
    return log;
  }

  private static void expect(String log, String... parts) {
    for (String part : parts) {
      require(log.contains(part), log + "\nExpected: " + part);
    }
  }

  private static void require(boolean condition, String problem) {
    if (!condition) {
      throw new AssertionError(problem);
    }
  }
}
