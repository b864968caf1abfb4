package dev.deliverysdk.testkit;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import wiremock.com.fasterxml.jackson.databind.JsonNode;

class LoadingTest {
  @TempDir Path folder;

  private static String item(String codename, String system, String elements) {
    return "{\"item\":{\"system\":{\"codename\":\"%s\",\"type\":\"page\"%s},\"elements\":{%s}}}"
        .formatted(codename, system, elements);
  }

  private static String text(String element, String value) {
    return "\"%s\":{\"type\":\"text\",\"value\":\"%s\"}".formatted(element, value);
  }

  private void save(String name, String content) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    Files.writeString(folder.resolve(name), content);
  }

  private LocalDeliveryApi start() {
    return LocalDeliveryApi.builder().content(folder).start();
  }

  private Call startAndGet(String path) {
    try (LocalDeliveryApi api = start()) {
      return Call.get(api, path);
    }
  }

  @Test
  void readsFilesAsPeopleSaveThem() throws IOException {
    save("bom.JSON", "\uFEFF" + item("a", "", text("title", "ž")) + "\r\n");
    save("deep/er/no_extension", item("b", "", text("title", "ž")));
    Files.writeString(folder.resolve("powershell.json"), item("c", "", text("title", "ž")), UTF_16);
    save("._bom.json", "resource fork");
    save("README.md", "Notes");
    save("assets/data.json", "[1]");
    assertThat(startAndGet("/items").each("/items", "/elements/title/value"))
        .containsExactly("ž", "ž", "ž");
  }

  @Test
  void aResponseUnderAnyNameIsNotTakenForAnAssetFile() throws IOException {
    save("bom", "\uFEFF" + item("a", "", ""));
    save("items@system.type=page", "\r\n" + item("b", "", ""));
    Files.writeString(folder.resolve("powershell.txt"), item("c", "", ""), UTF_16);
    assertThat(startAndGet("/items").each("/items", "/system/codename"))
        .containsExactly("a", "b", "c");
  }

  @Test
  void namesEveryFileThatCannotBeUsed() throws IOException {
    save("cut.json", "{\n\"item\": {");
    save("empty.json", "");
    save("error.json", "{\"message\":\"Not found.\",\"error_code\":100}");
    save("other.json", "{\"name\":\"my-app\"}");
    save("nameless.json", "{\"items\":[{\"system\":{}}]}");
    save("number.json", item("a", "", "\"price\":{\"type\":\"number\",\"value\":\"9\"}"));
    save("one.json", item("b", ",\"id\":\"1\"", text("title", "One")));
    save("two.json", item("b", ",\"id\":\"1\"", text("title", "Two")));
    save("twin.json", item("c", ",\"id\":\"1\"", ""));
    assertThatThrownBy(this::start)
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContainingAll(
            "cut.json: not valid JSON at line 2",
            "empty.json: it is empty",
            "error.json: it is an error response: Not found.",
            "other.json: it is no item",
            "nameless.json: items[0] has no system.codename",
            "number.json: item \"a\": element \"price\" of type number cannot have the value \"9\"",
            "two.json: element \"title\" of item \"b\" differs in",
            "twin.json: item \"c\" with ID 1 clashes with \"b\"");
  }

  @Test
  void namesAMissingOrEmptyFolder() {
    assertThatThrownBy(this::start).hasMessageContaining("holds no files");
    assertThatThrownBy(LocalDeliveryApi.builder().content(folder.resolve("nope"))::start)
        .hasMessageContaining("no folder or file");
    assertThatThrownBy(LocalDeliveryApi.builder().classpathContent("nope")::start)
        .hasMessageContaining("\"nope\" on the class path");
  }

  @Test
  void overlappingResponsesAreMerged() throws IOException {
    String later = ",\"last_modified\":\"2026-01-01T00:00:00.5Z\"";
    save("1.json", item("a", later, text("title", "New")));
    save("2.json", item("a", ",\"last_modified\":\"2026-01-01T00:00:00Z\"", text("title", "Old")));
    save("3.json", item("a", later, text("teaser", "Projected")));
    save("0.json", item("a", ",\"workflow_step\":\"draft\"", text("title", "Draft")));
    try (LocalDeliveryApi api =
        LocalDeliveryApi.builder().content(folder).previewApiKey("k").start()) {
      assertThat(Call.get(api, "/items/a").at("/item/elements").findValuesAsText("value"))
          .containsExactly("New", "Projected");
      assertThat(
              Call.get(api, "/items/a", "Authorization", "Bearer k")
                  .text("/item/elements/title/value"))
          .isEqualTo("Draft");
    }
  }

  @Test
  void anUnclearDefaultLanguageIsNotGuessed() throws IOException {
    save("de.json", item("a", ",\"language\":\"de\"", ""));
    save("en.json", item("a", ",\"language\":\"en\"", ""));
    assertThatThrownBy(this::start).hasMessageContaining("[de, en] could be the default language");
    save(
        "languages.json",
        "{\"languages\":[{\"system\":{\"id\":\"00000000-0000-0000-0000-000000000000\",\"codename\":\"en\"}}]}");
    assertThat(startAndGet("/items/a").text("/item/system/language")).isEqualTo("en");
  }

  @Test
  void itemsThatNameNoLanguageJoinTheSavedOnes() {
    try (LocalDeliveryApi api =
        Call.cafe().json(item("typed", "", "")).items(TestItem.of("page", "written")).start()) {
      assertThat(Call.get(api, "/items").each("/items", "/system/language"))
          .hasSize(6)
          .containsOnly("en-US");
    }
  }

  @Test
  void timesWithAnOffsetBecomeUtc() throws IOException {
    String date = "\"at\":{\"type\":\"date_time\",\"value\":\"%s\"}";
    save(
        "a.json",
        item(
            "a",
            ",\"last_modified\":\"2026-01-01T05:30:00.5+05:30\"",
            date.formatted("2026-04-30T23:00:00-04:00")));
    Call call = startAndGet("/items?elements.at[gte]=2026-05-01");
    assertThat(call.text("/items/0/elements/at/value")).isEqualTo("2026-05-01T03:00:00Z");
    assertThat(call.text("/items/0/system/last_modified")).isEqualTo("2026-01-01T00:00:00.5Z");
    save("b.json", item("b", "", date.formatted("01/02/2026")));
    assertThatThrownBy(this::start)
        .hasMessageContaining("b.json: item \"b\": element \"at\" must be a time like");
  }

  @Test
  void aGivenTypeIsServedAsGiven() throws IOException {
    String type =
        "{\"system\":{\"id\":\"1\",\"name\":\"P\",\"codename\":\"page\",\"last_modified\":\"2026-01-01T00:00:00Z\"},\"elements\":{\"b\":{\"type\":\"text\",\"name\":\"B\"}}}";
    save("type.json", type);
    save("item.json", item("a", "", text("title", "")));
    assertThat(startAndGet("/types/page").at("")).hasToString(type);
  }

  @Test
  void assetUrlsPointAtTheFilesThatAreThere() {
    TestItem page =
        TestItem.of("page", "a")
            .assets("files", "menu.pdf", "https://assets.example.org/other.png");
    try (LocalDeliveryApi api =
        Call.cafe().asset("menu.pdf", new byte[] {1, 2, 3}).items(page).start()) {
      String url = api.assetUrl("cup (1).png").toString();
      Call roasts = Call.get(api, "/items/on_roasts");
      assertThat(roasts.text("/item/elements/photo/value/0/url")).isEqualTo(url);
      assertThat(roasts.text("/item/elements/body/images/cup/url")).isEqualTo(url);
      assertThat(roasts.text("/item/elements/body/value")).contains("src=\"" + url + "\"");
      Call image = Call.send("GET", url + "?w=100");
      assertThat(image.header("Content-Type")).isEqualTo("image/png");
      assertThat(image.response().body()).startsWith(0x89, 'P', 'N', 'G');

      Call files = Call.get(api, "/items/a");
      assertThat(files.each("/item/elements/files/value", "/url"))
          .containsExactly(
              api.baseUrl() + "/assets/menu.pdf", "https://assets.example.org/other.png");
      assertThat(files.text("/item/elements/files/value/0/size")).isEqualTo("3");
      assertThat(Call.send("GET", api.baseUrl() + "/assets/nope.png").status()).isEqualTo(404);
    }
  }

  @Test
  void anAssetsNameIsNotReadAsAUrl() {
    String name = "cup #1 at 50%25.png";
    TestItem page = TestItem.of("page", "a").assets("files", name);
    try (LocalDeliveryApi api =
        LocalDeliveryApi.builder().asset(name, new byte[3]).items(page).start()) {
      JsonNode asset = Call.get(api, "/items/a").at("/item/elements/files/value/0");
      assertThat(asset.path("name").asText()).isEqualTo(name);
      assertThat(Call.send("GET", asset.path("url").asText()).response().body()).hasSize(3);
    }
  }

  @Test
  void markupMayHaveSingleQuotes() {
    TestItem ada = TestItem.of("author", "ada");
    String html =
        "<object data-codename='%s'></object><a data-item-id='%s'>Ada</a><img data-asset-id='i' src='%s'>";
    TestItem page =
        TestItem.of("page", "a").richText("body", html.formatted("ada", ada.id(), "i.png"));
    try (LocalDeliveryApi api =
        LocalDeliveryApi.builder().asset("i.png", new byte[1]).items(ada, page).start()) {
      api.rename("ada", "bea");
      Call call = Call.get(api, "/items/a");
      JsonNode body = call.at("/item/elements/body");
      assertThat(body.path("value").asText())
          .isEqualTo(html.formatted("bea", ada.id(), api.assetUrl("i.png")));
      assertThat(body.at("/links/" + ada.id() + "/codename").asText()).isEqualTo("bea");
      assertThat(body.at("/images/i/url").asText()).isEqualTo(api.assetUrl("i.png").toString());
      assertThat(call.text("/modular_content/bea/system/type")).isEqualTo("author");
    }
  }

  @Test
  @EnabledIfSystemProperty(named = "recorded.dir", matches = ".+")
  void recordedItemsComeBackAsTheyWereSaved() throws IOException {
    List<Path> files;
    try (Stream<Path> all = Files.walk(Path.of(System.getProperty("recorded.dir")))) {
      files = all.filter(path -> path.toString().endsWith(".json")).sorted().toList();
    }
    assertThat(files).isNotEmpty();
    for (Path file : files) {
      JsonNode saved = Json.parse(Files.readAllBytes(file));
      if (saved.has("message") || saved.has("codename")) {
        continue;
      }
      try (LocalDeliveryApi api =
          LocalDeliveryApi.builder().content(file).previewApiKey("k").start()) {
        for (JsonNode item : saved.has("item") ? List.of(saved.get("item")) : saved.path("items")) {
          Call call =
              Call.get(
                  api,
                  "/items/"
                      + item.at("/system/codename").asText()
                      + "?language="
                      + item.at("/system/language").asText(),
                  "Authorization",
                  "Bearer k");
          assertThat(call.at("/item/system/id")).as("%s", file).isEqualTo(item.at("/system/id"));
          item.path("elements")
              .properties()
              .forEach(
                  element ->
                      assertThat(call.at("/item/elements").path(element.getKey()).path("value"))
                          .as("%s in %s", element.getKey(), file)
                          .isEqualTo(element.getValue().path("value")));
        }
      }
    }
  }
}
