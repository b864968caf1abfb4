package dev.deliverysdk.sample;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.File;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;
import org.openqa.selenium.By;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

/** Starts the installed Chromium, headless. It downloads nothing and reaches only loopback. */
final class Chromium {
  private Chromium() {}

  static ChromeDriver startOrSkip() {
    Optional<File> browser = onPath("chromium");
    Optional<File> driver = onPath("chromedriver");
    if (browser.isEmpty() || driver.isEmpty()) {
      String message = "The browser tests need chromium and chromedriver on the PATH";
      assertThat(Boolean.getBoolean("tools.required")).withFailMessage(message).isFalse();
      Assumptions.abort(message);
    }
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(browser.orElseThrow())
            .addArguments(
                "--headless",
                "--no-sandbox",
                "--disable-gpu",
                "--disable-quic",
                "--disable-dev-shm-usage",
                "--disable-background-networking",
                "--disable-component-update",
                // Automation often turns these off, and a test depends on them.
                "--enable-features=BackForwardCache,CacheControlNoStoreEnterBackForwardCache:level/restore-unless-cookie-change",
                "--hide-scrollbars",
                "--no-proxy-server",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
    return new ChromeDriver(
        new ChromeDriverService.Builder().usingDriverExecutable(driver.orElseThrow()).build(),
        options);
  }

  static void signIn(ChromeDriver browser, String url) {
    fillInSignIn(browser, url);
    browser.findElement(By.cssSelector(".sign-in button")).click();
    eventually(() -> !browser.findElements(By.className("editor-banner")).isEmpty());
  }

  static void fillInSignIn(ChromeDriver browser, String url) {
    browser.get(url);
    browser.findElement(By.name("username")).sendKeys("editor");
    browser.findElement(By.name("password")).sendKeys(Site.PASSWORD);
  }

  static void eventually(Callable<Boolean> condition) {
    await()
        .pollInSameThread()
        .atMost(Duration.ofMinutes(1))
        .ignoreExceptionsInstanceOf(WebDriverException.class)
        .until(condition);
  }

  private static Optional<File> onPath(String program) {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator))
        .map(folder -> new File(folder, program))
        .filter(File::canExecute)
        .findFirst();
  }
}
