package dev.deliverysdk.sample;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.By;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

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
    for (int width : List.of(1280, 360)) {
      resize(width);
      assertThat(script("document.documentElement.scrollWidth")).isEqualTo((long) width);
    }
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
    "STALL, 'timeout, backoff, .*200'"
  })
  void theLabDrawsAttemptsAndWaits(String experiment, String spans) {
    press(experiment);
    assertThat(browser.findElement(By.cssSelector(".call svg")).getDomAttribute("aria-label"))
        .matches(spans);
    assertThat(texts(".steps li")).doesNotContain("lane · 0 ms");
    assertThat(
            script(
                "[...document.querySelectorAll('.call rect')].every(bar => bar.getBBox().height > 0 && bar.getBBox().x < bar.parentNode.clientWidth)"))
        .isEqualTo(true);
  }

  @Test
  void theLabDrawsEveryCallOfABurst() {
    press("BURST");
    assertThat(texts(".outcome")).hasSize(20).allMatch(outcome -> outcome.startsWith("OK"));
  }

  @Test
  void theLabShowsAWebhookRefreshingThePage() {
    press("PUBLISH");
    assertThat(String.join("\n", texts(".notes li > :last-child")))
        .matches(
            ".*from the cache.*hours”\n.*publishes.*\n.*webhook.*lighthouse.*\n.*from the API.*revision 1.*\n.*from the cache.*revision 1.*");
    follow(By.linkText("Open the refreshed page"));
    assertThat(texts("h1")).singleElement().asString().endsWith("(revision 1)");
  }

  @Test
  void theLabTakesTheApiDownAndBringsItBack() {
    press("GO_DOWN");
    assertThat(texts(".outcome")).singleElement().asString().startsWith("Gave up");
    assertThat(texts(".notes li")).singleElement().asString().contains("from the cache");
    press("COME_BACK");
    assertThat(texts(".outcome")).singleElement().asString().startsWith("OK");
  }

  private static void press(String experiment) {
    browser.get(site.url("/lab"));
    follow(By.cssSelector("button[value=" + experiment + "]"));
  }

  /** Clicks, and waits for the next page. */
  private static void follow(By target) {
    script("window.left = true");
    browser.findElement(target).click();
    await()
        .pollInSameThread()
        .atMost(Duration.ofMinutes(1))
        .ignoreExceptionsInstanceOf(WebDriverException.class)
        .until(() -> script("!window.left && document.readyState == 'complete'").equals(true));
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
