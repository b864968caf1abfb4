package dev.deliverysdk.spring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deliverysdk.content.ContentChange;
import dev.deliverysdk.richtext.RichTextRenderer;
import dev.deliverysdk.testkit.Fault;
import dev.deliverysdk.testkit.LocalDeliveryApi;
import dev.deliverysdk.testkit.TestItem;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;

/** Preview, CDN tags and rich text, as they must be on both web stacks. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class WebContract {
  /** What a filter of each site puts on every response. */
  static final String PUBLIC = "public, s-maxage=600";

  private static final String PRIVATE = "private, no-store";
  private static final TestItem A = TestItem.of("note", "a").text("title", "A");
  private static final TestItem B = TestItem.of("note", "b").text("title", "B");

  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final WebApplicationType stack;
  private final Class<?> configuration;
  private LocalDeliveryApi api;
  private ConfigurableApplicationContext site;

  @EnableAutoConfiguration
  @Import(Pages.class)
  static class Site {
    @Bean
    RichTextRenderer renderer() {
      return RichTextRenderer.builder().link(link -> "/notes/" + link.codename()).build();
    }
  }

  WebContract(WebApplicationType stack, Class<?> configuration) {
    this.stack = stack;
    this.configuration = configuration;
  }

  @BeforeAll
  void start() {
    api = LocalDeliveryApi.builder().previewApiKey("preview").start();
    api.publish(A);
    api.publish(B);
    api.saveDraft(A.text("title", "draft"));
    api.publish(
        TestItem.of("story", "tale")
            .text("title", "<u>Tale</u>")
            .richText("body", "<p>Tea &amp; " + A.asLink("more") + "</p>"));
    site =
        new SpringApplicationBuilder(Site.class, configuration)
            .web(stack)
            .run(
                "--server.address=127.0.0.1",
                "--server.port=0",
                "--server.shutdown=immediate",
                "--server.tomcat.threads.max=2",
                "--server.tomcat.threads.min-spare=1",
                "--spring.security.user.name=editor",
                "--spring.security.user.password=made-up",
                "--delivery.environment-id=" + api.environmentId(),
                "--delivery.base-url=" + api.baseUrl(),
                "--delivery.preview-base-url=" + api.previewBaseUrl(),
                "--delivery.preview-api-key=preview",
                "--delivery.retry.max-retries=0",
                "--delivery.max-waiting-threads=unlimited",
                "--delivery.cache.expire-after=1ns",
                "--delivery.cache.patience=1m",
                "--delivery.json.rich-text=html",
                "--delivery.cdn.tag-header=Surrogate-Key");
  }

  @AfterAll
  void stop() {
    site.close();
    api.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "/blocking",
        "/future",
        "/single",
        "/scheduled",
        "/flowable",
        "/own-thread",
        "/view?padding=99999"
      })
  void aPageHasTheTagsOfAllItsQueries(String path) {
    assertTaggedWithBothNotes(get(path));
  }

  @Test
  void aStreamTagsItsPage() {
    HttpResponse<String> page = get("/stream");
    assertThat(page.body()).isEqualTo("2");
    assertThat(purgedBy(page, "not_yet_listed")).isTrue();
    assertThat(header(page, "Cache-Control")).isEqualTo(PUBLIC);
  }

  @Test
  void theApplicationsOwnTagsAndBodyStay() {
    assertThat(header(get("/own-thread"), "Surrogate-Key").split(" "))
        .startsWith("site")
        .doesNotHaveDuplicates();
    assertThat(get("/view?padding=99999").body()).contains("é".repeat(99_999), "<p>B</p>");
  }

  @Test
  void aMissingItemIsPurgedWhenItIsPublished() {
    for (String path : List.of("/optional/coming", "/required/coming")) {
      assertThat(purgedBy(get(path), "coming")).as(path).isTrue();
    }
  }

  @Test
  void anErrorPageAddsTheTagsOfItsOwnQueries() {
    HttpResponse<String> page = send(request("/required/coming").header("Accept", "text/html"));
    assertThat(page.statusCode()).isEqualTo(404);
    assertThat(page.body()).contains("<p>B</p>");
    assertThat(purgedBy(page, "coming")).isTrue();
    assertThat(purgedBy(page, "b")).isTrue();
  }

  @Test
  void aPageBuiltOnStaleContentOrAFailureIsNotKept() {
    api.publish(TestItem.of("note", "old").text("title", "Old"));
    get("/required/old");
    api.faults().always(Fault.status(503));
    try {
      HttpResponse<String> stale = get("/required/old");
      assertThat(stale.body()).isEqualTo("Old");
      assertNotKept(stale);
      HttpResponse<String> fallback = get("/required/never_fetched");
      assertThat(fallback.body()).isEqualTo("fallback");
      assertNotKept(fallback);
    } finally {
      api.faults().clear();
    }
  }

  @Test
  void aGatewaysNotFoundIsAFailureAndNoMissingItem() {
    api.faults().next(1, Fault.status(404).when(request -> request.path().endsWith("/misrouted")));
    assertNotKept(get("/required/misrouted"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"/events", "/late-events"})
  void eventsAreSentAtOnceAndNotKept(String path) throws IOException, InterruptedException {
    HttpResponse<Stream<String>> events = http.send(request(path).build(), BodyHandlers.ofLines());
    try (Stream<String> lines = events.body()) {
      assertThat(lines.findFirst().orElseThrow()).matches("data: ?(A|hello)");
    }
    assertNotKept(events);
  }

  @ParameterizedTest
  @ValueSource(strings = {"/own-thread", "/view?padding=99999", "/redirect", "/required/coming"})
  void noSharedCacheKeepsWhatAnEditorSees(String path) {
    HttpResponse<String> page = send(asEditor(path));
    assertNotKept(page);
    assertThat(header(page, "CDN-Cache-Control")).isIn("", "no-store");
    assertThat(header(page, "Surrogate-Key")).isIn("", "site");
  }

  @Test
  void thePreviewBeanMarksItsPageToo() {
    HttpResponse<String> page = get("/drafts");
    assertThat(page.body()).isEqualTo("draft");
    assertNotKept(page);
  }

  @Test
  void requestsThatShareThreadsShareNoDraftAndNoTag() {
    List<List<CompletableFuture<HttpResponse<String>>>> rounds =
        IntStream.range(0, 10)
            .mapToObj(
                round ->
                    Stream.of(asEditor("/own-thread"), request("/own-thread"), request("/plain"))
                        .map(request -> http.sendAsync(request.build(), BodyHandlers.ofString()))
                        .toList())
            .toList();
    for (List<CompletableFuture<HttpResponse<String>>> round : rounds) {
      assertThat(round.get(0).join().body())
          .as("an injected client has no drafts")
          .isEqualTo("draftB A");
      assertThat(round.get(1).join().body()).isEqualTo("AB A");
      assertTaggedWithBothNotes(round.get(1).join());
      assertThat(header(round.get(2).join(), "Surrogate-Key")).isEmpty();
      assertThat(header(round.get(2).join(), "Cache-Control")).isEqualTo(PUBLIC);
    }
  }

  @Test
  void templatesPrintRichTextAndAllElseAsEver() {
    String html =
        "<p>Tea &amp; <a data-item-id=\"%s\" href=\"/notes/a\">more</a></p>".formatted(A.id());
    assertThat(get("/story").body().lines())
        .containsExactly(
            "<div>" + html + "</div>",
            "<p>Tea &amp; more</p>",
            "<div>" + html + " false</div>",
            "<i>&lt;u&gt;Tale&lt;/u&gt;</i><i><u>Tale</u></i><i></i><i>kept</i>",
            "<b>1</b><b>n1</b><b>n2</b>");
  }

  @Test
  void jsonHasRenderedRichText() {
    assertThat(get("/stories").body())
        .contains("\"body\":\"<p>Tea &amp; <a ", "href=\\\"/notes/a\\\">more</a></p>\"");
  }

  static void assertTaggedWithBothNotes(HttpResponse<String> page) {
    assertThat(page.statusCode()).isEqualTo(200);
    assertThat(Stream.of("a", "b", "c").filter(codename -> purgedBy(page, codename)))
        .containsExactly("a", "b");
    assertThat(header(page, "Cache-Control")).contains("public");
  }

  static void assertNotKept(HttpResponse<?> page) {
    assertThat(header(page, "Cache-Control")).isEqualTo(PRIVATE);
    assertThat(header(page, "Surrogate-Control")).isEqualTo("no-store");
  }

  HttpResponse<String> get(String path) {
    return send(request(path));
  }

  private static boolean purgedBy(HttpResponse<?> page, String codename) {
    return !Collections.disjoint(
        List.of(header(page, "Surrogate-Key").split(" ")),
        ContentChange.item(TestItem.of("note", codename).id(), codename, "default", "note").tags());
  }

  private static String header(HttpResponse<?> page, String name) {
    return String.join(", ", page.headers().allValues(name));
  }

  HttpResponse<String> send(HttpRequest.Builder request) {
    return http.sendAsync(request.build(), BodyHandlers.ofString()).join();
  }

  HttpRequest.Builder asEditor(String path) {
    String login = Base64.getEncoder().encodeToString("editor:made-up".getBytes(UTF_8));
    return request(path).header("Authorization", "Basic " + login);
  }

  private HttpRequest.Builder request(String path) {
    return HttpRequest.newBuilder(
        URI.create(
            "http://127.0.0.1:" + site.getEnvironment().getProperty("local.server.port") + path));
  }
}
