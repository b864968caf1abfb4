package dev.deliverysdk.sample;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.content.ContentItem;
import dev.deliverysdk.query.Query;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.chrome.ChromeDriver;

/**
 * Runs the vendor's Smart Link script on an editor's page. It needs that script from npm, so {@code
 * .ci/checks/smart-link} runs it, and {@code mvn verify} doesn't.
 */
class SmartLinkCheck {
  private final ChromeDriver browser = Chromium.startOrSkip();
  private final Site site = Site.withEditor();

  @AfterEach
  void stop() {
    browser.quit();
    site.close();
  }

  @Test
  void theScriptBuildsLinksToWhatAnEditorClicks() throws IOException {
    ContentItem story = item("lighthouse");
    String lighthouse = editUrl("en-US", story);
    Chromium.signIn(browser, site.url("/sign-in"));

    open(Site.LIGHTHOUSE);
    assertThat(linkBehind(".story")).isEqualTo(lighthouse);
    assertThat(browser.findElement(By.cssSelector(".edit")).getDomAttribute("href"))
        .isEqualTo(lighthouse);
    assertThat(linkBehind("h1")).isEqualTo(lighthouse + "/element/title");
    assertThat(linkBehind(".prose")).isEqualTo(lighthouse + "/element/body");
    assertThat(linkBehind(":has(> .read-also)")).isEqualTo(editUrl("en-US", item("ferry")));

    // A component has no link. The script only tells the CMS's live preview which one it is.
    assertThat(linkBehind(":has(> .quote)")).isEmpty();
    String quote =
        story.richText("body").items().stream()
            .filter(embedded -> embedded.system().type().equals("quote"))
            .findFirst()
            .orElseThrow()
            .system()
            .id();
    assertThat(browser.executeScript("return [clicked.contentComponentId, clicked.itemId].join()"))
        .isEqualTo(quote + "," + story.system().id());

    open("/es/go/lighthouse");
    assertThat(linkBehind("h1")).isEqualTo(editUrl("es-ES", story) + "/element/title");
    open("/es/go/fog");
    assertThat(linkBehind("h1")).isEqualTo(editUrl("en-US", item("fog")) + "/element/title");
  }

  /** Opens a page with the script in it. Links are noted, and never followed. */
  private void open(String path) throws IOException {
    // The script marks only what is in view, and components only in debug mode or live preview.
    browser.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", 1280, "height", 5000, "deviceScaleFactor", 1, "mobile", false));
    browser.get(site.url(path));
    browser.executeScript(Files.readString(Path.of(System.getProperty("smart-link.script"))));
    browser.executeScript(
        """
        window.open = url => { window.opened = url };
        addEventListener('ksl:highlight:edit', event => { window.clicked = event.detail.data.parsed }, true);
        history.replaceState(null, '', '?ksl-enabled');
        kontentSmartLink.KontentSmartLink.initialize({debug: true});""");
  }

  /** Presses the edit button that the script has put on an element. */
  private String linkBehind(String selector) {
    Chromium.eventually(
        () ->
            (Boolean)
                browser.executeScript(
                    """
                    const target = document.querySelector(arguments[0]);
                    const highlight = [...document.querySelectorAll('ksl-highlight')].find(each => each.targetRef == target);
                    window.opened = '';
                    highlight?.shadowRoot.querySelector('#ksl-edit').click();
                    return !!highlight;""",
                    selector));
    return (String) browser.executeScript("return window.opened");
  }

  private ContentItem item(String codename) {
    return site.context().getBean(DeliveryClient.class).fetch(Query.item(codename));
  }

  private String editUrl(String language, ContentItem item) {
    return "https://app.kontent.ai/goto/edit-item/project/%s/variant-codename/%s/item/%s"
        .formatted(site.api().environmentId(), language, item.system().id());
  }
}
