package dev.deliverysdk.sample;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.deliverysdk.testkit.Fault;
import dev.deliverysdk.testkit.LocalDeliveryApi;
import dev.deliverysdk.testkit.TestItem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jsoup.Connection;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

/** The site with an environment ID. A local API of the test's own stands in for the real one. */
class EnvironmentTest {
  private final LocalDeliveryApi api =
      LocalDeliveryApi.builder()
          .classpathContent("content")
          .environmentId(UUID.randomUUID().toString())
          .start();

  @AfterEach
  void stopApi() {
    api.close();
  }

  @Test
  void hasNoLabAndOutlastsAnOutage() throws IOException {
    try (Site site = start("delivery.cache.expire-after=1ms")) {
      Visitor visitor = new Visitor(site);
      assertThat(visitor.status("/lab")).isEqualTo(404);
      assertThat(visitor.page("/").select(".card")).hasSize(7);

      api.faults().always(Fault.status(503));
      assertThat(visitor.page("/").select(".card")).hasSize(7);
      for (String path : List.of(Site.LIGHTHOUSE, "/authors", "/sitemap.xml")) {
        Connection.Response response = visitor.get(path);
        assertThat(response.statusCode()).as(path).isEqualTo(503);
        assertThat(response.contentType()).startsWith("text/html");
        assertThat(response.header("Retry-After")).isEqualTo("10");
        assertThat(response.body()).contains("Content unavailable").doesNotContain("urlset");
      }
      assertThat(visitor.get("/api/articles/fog").body()).contains("\"status\":503");
      assertThat(visitor.get("/es/authors").parse().select("main a").eachText())
          .containsExactly("Reintentar");

      api.faults().clear();
      await()
          .pollInSameThread()
          .atMost(Duration.ofMinutes(1))
          .until(() -> visitor.status(Site.LIGHTHOUSE) == 200);
    }
  }

  @Test
  void neverPassesHalfASitemapForAWholeOne() throws IOException {
    for (int n = 0; n < 250; n++) {
      // Some long addresses make the feed's second page as large as that of a huge site.
      String codename = "extra_" + (100 + n) + "_long".repeat(n >= 130 && n < 170 ? 25_000 : 0);
      api.publish(TestItem.of("article", codename).urlSlug("slug", "extra"));
    }
    try (Site site = start("delivery.cache.enabled=false")) {
      Visitor visitor = new Visitor(site);
      assertThat(visitor.page("/sitemap.xml").select("loc")).hasSize(28 + 250);

      api.faults().next(1, Fault.delay(Duration.ZERO)).always(Fault.status(503));
      assertThat(visitor.status("/sitemap.xml")).isEqualTo(503);

      // Two pages of the feed are more than the starter holds back, so they are already sent.
      api.faults().next(2, Fault.delay(Duration.ZERO));
      assertThatThrownBy(() -> visitor.get("/sitemap.xml")).isInstanceOf(IOException.class);
    }
  }

  @Test
  void listsArticlesThoughTheTopicsAreGone() throws IOException {
    try (LocalDeliveryApi bare = LocalDeliveryApi.builder().defaultLanguage("en-US").start();
        Site site = Site.on(bare)) {
      bare.publish(TestItem.of("article", "only").text("title", "Alone").urlSlug("slug", "alone"));
      assertThat(new Visitor(site).page("/").select(".card h2").text()).isEqualTo("Alone");
    }
  }

  @Test
  @ExtendWith(OutputCaptureExtension.class)
  void showsContributorsWithoutTheirListsAndSaysSo(CapturedOutput log) throws IOException {
    try (Site site = start("delivery.cache.enabled=false")) {
      api.faults().next(1, Fault.delay(Duration.ZERO)).always(Fault.status(503));
      Connection.Response response = new Visitor(site).get("/authors");
      assertThat(response.header("Cache-Control")).contains("no-store");
      Document page = response.parse();
      assertThat(page.select(".contributors section")).hasSize(4);
      assertThat(page.select(".contributors li")).isEmpty();
      assertThat(page.select(".contributors [role=alert]")).hasSize(4);
      assertThat(log.getAll()).containsPattern("list is left out: .*503");
    }
  }

  @Test
  void refusesAnEditorWithoutAPreviewKey() {
    assertThatThrownBy(() -> start("magazine.editor-password=" + Site.PASSWORD))
        .rootCause()
        .hasMessageContaining("delivery.preview-api-key");
  }

  @Test
  void refusesAPlaceholderAsThePassword(@TempDir Path folder) throws IOException {
    Path file =
        Files.writeString(folder.resolve("site.properties"), "magazine.editor-password=ebb${FLOW}");
    assertThatThrownBy(() -> start("spring.config.additional-location=" + file.toUri()))
        .rootCause()
        .hasMessageContaining("MAGAZINE_EDITOR_PASSWORD")
        .hasMessageNotContaining("ebb");
  }

  @Test
  void isTheSameSiteWhetherOrNotLinkedItemsFallBack() throws IOException {
    try (LocalDeliveryApi fallingBack =
            LocalDeliveryApi.builder().classpathContent("content").linkedItemsFallBack().start();
        Site one = Site.on(api);
        Site other = Site.on(fallingBack)) {
      Map<String, String> pages = new Visitor(one).crawl();
      assertThat(pages.keySet()).filteredOn(path -> path.startsWith("/es/articles/")).hasSize(16);
      assertThat(pages).isEqualTo(new Visitor(other).crawl());
    }
  }

  /** Strict models show that the content fits the saved schema. */
  private Site start(String setting) {
    return Site.on(api, "delivery.strict-models=true", setting);
  }
}
