package dev.deliverysdk.sample;

import static dev.deliverysdk.sample.Chromium.eventually;
import static dev.deliverysdk.sample.Chromium.fillInSignIn;
import static dev.deliverysdk.sample.Chromium.signIn;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deliverysdk.testkit.LocalDeliveryApi;
import dev.deliverysdk.testkit.TestItem;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import org.springframework.core.io.ClassPathResource;

class BrowserTest {
  private static ChromeDriver browser;
  private static Site site;

  // Not before all, where a skip would hide these tests and its reason from the report.
  @BeforeEach
  void startOnce() {
    if (browser == null) {
      browser = Chromium.startOrSkip();
      site = Site.withEditor();
    }
    resize(1280);
    browser.manage().deleteAllCookies();
    // Reading the log empties it.
    browser.manage().logs().get(LogType.BROWSER);
  }

  @AfterAll
  static void stop() {
    if (browser != null) {
      browser.quit();
    }
    if (site != null) {
      site.close();
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"/", "/es/?page=2", Site.LIGHTHOUSE, "/authors", "/lab", "/sign-in", "/nowhere"})
  void fitsDesktopAndPhoneAndLoadsOnlyItsOwnFiles(String path) {
    browser.get(site.url(path));
    assertFitsDesktopAndPhone();
    assertThat(
            script(
                "Promise.all([...document.images].map(image => { image.loading = 'eager'; return image.decode() })).then(() => 'decoded', String)"))
        .isEqualTo("decoded");
    assertThat(
            script(
                "[...document.querySelectorAll('[src], link[href]')].every(file => new URL(file.src || file.href).origin == location.origin)"))
        .isEqualTo(true);
    assertThat(browser.manage().logs().get(LogType.BROWSER))
        .extracting(LogEntry::getMessage)
        .allMatch(message -> message.contains("/nowhere"));
  }

  @Test
  void aReaderFindsAStoryAndItsTranslation() {
    browser.get(site.url("/"));
    follow(By.linkText("Food"));
    follow(By.cssSelector(".lead a"));
    assertThat(texts("h1")).containsExactly("A loaf timed by the tide");
    follow(By.linkText("Español"));
    assertThat(texts("h1")).containsExactly("Un pan al ritmo de la marea");
  }

  @ParameterizedTest
  @CsvSource({
    "THROTTLE_SECONDS, '429, Retry-After, .*429, Retry-After, .*200'",
    "THROTTLE_DATE, '429, Retry-After, .*200'",
    "FAIL, '503, backoff, 503, backoff, 503, backoff, 200'",
    "TRIP_BREAKER, '503, backoff, .*'"
  })
  void theLabDrawsAttemptsAndWaits(String experiment, String spans) {
    press(experiment);
    assertThat(browser.findElement(By.cssSelector(".call svg")).getDomAttribute("aria-label"))
        .matches(spans);
    assertThat(texts(".steps li")).doesNotContain("queue · 0 ms");
    assertThat(
            script(
                "[...document.querySelectorAll('.call rect')].every(bar => bar.getBBox().width > 0 && bar.getBBox().height > 0 && bar.getBBox().x < bar.parentNode.clientWidth)"))
        .isEqualTo(true);
  }

  @Test
  void theLabShowsAnOutageThatBeganElsewhere() {
    press("COME_BACK");
    assertThat(texts(".api-state")).singleElement().asString().startsWith("The API is up");
    site.api().faults().goDown();
    eventually(() -> texts(".api-state").get(0).startsWith("The API is down"));
    press("COME_BACK");
    assertThat(texts(".api-state")).singleElement().asString().startsWith("The API is up");
  }

  @Test
  void backAfterSigningOutShowsNoDraft() {
    signIn(browser, site.url("/sign-in"));
    browser.get(site.url(Site.DRAFT));
    script("window.kept = true");
    browser.get(site.url("/authors"));
    browser.navigate().back();
    assertThat(script("window.kept")).as("the back/forward cache is on").isEqualTo(true);

    follow(By.cssSelector(".editor-banner button"));
    browser.navigate().back();
    assertThat(texts("h1")).containsExactly("This page isn’t on the chart");
  }

  @Test
  void signingInAndOutStaysInSpanish() {
    browser.get(site.url("/es/"));
    follow(By.linkText("Acceso de edición"));
    signIn(browser, browser.getCurrentUrl());
    assertThat(browser.getCurrentUrl()).isEqualTo(site.url("/es/"));
    follow(By.cssSelector(".editor-banner button"));
    assertThat(browser.getCurrentUrl()).isEqualTo(site.url("/es/"));
  }

  @Test
  void aDoubleClickSignsIn() {
    fillInSignIn(browser, site.url("/sign-in"));
    script(
        "[0, 60].forEach(delay => setTimeout(() => document.querySelector('.sign-in button').click(), delay))");
    eventually(() -> texts(".sign-in").isEmpty() && !texts("footer").isEmpty());
    assertThat(texts(".editor-banner")).hasSize(1);
  }

  @Test
  void longWordsAndWideTablesFitAPhone() {
    String word = "Donaudampfschifffahrtselektrizitätenhauptbetriebswerkbauunterbeamte";
    TestItem author = TestItem.of("author", "wide_author").text("name", word).text("bio", word);
    TestItem wide =
        TestItem.of("article", "wide")
            .text("title", word)
            .text("summary", word)
            .taxonomy("topics", "craft")
            .linkedItems("author", "wide_author")
            .linkedItems("related", "wide", "fog");
    String table =
        "<table><tbody><tr>" + "<td>Harbourmaster</td>".repeat(6) + "</tr></tbody></table>";
    site.api().publish(author);
    site.api()
        .publish(wide.richText("body", "<p>" + word + "</p>" + table + wide.asInsertedItem()))
        .awaitWebhooks();
    try {
      for (String path : List.of("/go/wide", "/?topic=craft", "/authors", "/authors/wide_author")) {
        browser.get(site.url(path));
        assertThat(texts("main").get(0)).contains(word);
        assertFitsDesktopAndPhone();
      }
    } finally {
      site.api().delete("wide");
      site.api().delete("wide_author").awaitWebhooks();
    }
  }

  @Test
  void showsImagesThatTheApiServes() throws IOException {
    byte[] image = new ClassPathResource("static/artwork/cat.webp").getContentAsByteArray();
    try (LocalDeliveryApi api =
            LocalDeliveryApi.builder()
                .classpathContent("content")
                .asset("cat.webp", image)
                .start();
        Site elsewhere = Site.on(api)) {
      browser.get(elsewhere.url("/authors"));
      assertThat(script("document.querySelector('#cat img').currentSrc").toString())
          .startsWith(api.baseUrl().toString());
      assertThat(script("document.querySelector('#cat img').naturalWidth")).isNotEqualTo(0L);
    }
  }

  private static void assertFitsDesktopAndPhone() {
    for (int width : List.of(1280, 360)) {
      resize(width);
      assertThat(script("document.documentElement.scrollWidth")).isEqualTo((long) width);
      assertThat(
              script(
                  "[...document.querySelectorAll('.card')].every(card => card.scrollWidth <= card.clientWidth)"))
          .isEqualTo(true);
    }
  }

  private static void press(String experiment) {
    browser.get(site.url("/lab"));
    follow(By.cssSelector("button[value=" + experiment + "]"));
  }

  /** Clicks, and waits for the next page. */
  private static void follow(By target) {
    script("window.left = true");
    browser.findElement(target).click();
    eventually(() -> script("!window.left && document.readyState == 'complete'").equals(true));
  }

  private static void resize(int width) {
    browser.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", 900, "deviceScaleFactor", 1, "mobile", false));
  }

  private static Object script(String expression) {
    return browser.executeScript("return " + expression);
  }

  private static List<String> texts(String selector) {
    return browser.findElements(By.cssSelector(selector)).stream()
        .map(WebElement::getText)
        .toList();
  }
}
