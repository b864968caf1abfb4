package dev.deliverysdk.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QueryTest {
  private static final String QUOTE = "n3f2a9c10_77be_01d4_9e05_6a1b2c3d4e5f";

  @RegisterExtension
  static final LocalDeliveryApiExtension local =
      LocalDeliveryApiExtension.of(
          Call.cafe().pageSize(2).language("es-MX", "es-ES").language("a", "b").language("b", "a"));

  private static Call get(String path, String... headers) {
    return Call.get(local.api(), path, headers);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      system.type=article                                     | brewing on_roasts origins
      system.type=Article                                     |
      system.type%5Bneq%5D=article                            | ada
      system.codename[in]=ada%2Corigins,nope                  | ada origins
      system.codename[nin]=ada,origins                        | brewing on_roasts
      system.last_modified[gte]=2026-03-03T08:00:55           | ada origins
      system.last_modified[gte]=2026-03-03T08:00:55Z          | ada
      elements.title=R%26D+%2B%20C%23%20100%25                | brewing
      elements.title[contains]=roasts                         |
      elements.title[empty]                                   | origins
      elements.title[nempty]=                                 | brewing on_roasts
      elements.price=9.50                                     | on_roasts
      elements.price[gt]=9.5                                  | brewing
      elements.price[lt]=100                                  | brewing on_roasts
      elements.price[lte]=9.5                                 | on_roasts
      elements.price[range]=9.5,20                            | brewing on_roasts
      elements.price[gte]=5&elements.price[lt]=20             | on_roasts
      elements.price[neq]=20                                  | on_roasts origins
      elements.price[nin]=20,9.5                              | origins
      elements.price[gt]=cheap                                |
      elements.post_date[lte]=2026-05-01                      | brewing
      elements.topics[contains]=beans                         | brewing on_roasts
      elements.topics[contains]=beans&elements.topics[contains]=roasts | on_roasts
      elements.topics[any]=roasts,nope                        | on_roasts
      elements.topics[all]=beans,roasts                       | on_roasts
      elements.topics=beans                                   |
      elements.topics[neq]=beans                              |
      elements.author[contains]=ada                           | on_roasts
      elements.photo[nempty]                                  | on_roasts
      elements.body[nempty]                                   |
      elements.nope[neq]=x                                    |
      order=elements.price[asc]                               | ada origins on_roasts brewing
      order=elements.price[desc]                              | brewing on_roasts ada origins
      order=system.codename[desc]&skip=1&limit=2              | on_roasts brewing
      skip=9&system.codename=ada                              | ada
      skip=9&limit=2147483647                                 |
      limit=3&limit=1&cache_buster=7                          | ada
      language=es-MX&system.language=es-ES                    | on_roasts
      language=es-ES&system.language=en-US                    | ada brewing origins
      language=a&system.type=author                           | ada
      language=xx                                             |
      """)
  void selectsAndOrders(String query, String expected) {
    assertThat(String.join(" ", get("/items?" + query).codenames()))
        .isEqualTo(expected == null ? "" : expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      /items/nope                             | 404 | 100  | content item 'nope'
      /items/a%2Fb                            | 404 | 100  | 'a/b'
      /items/ada?language=xx                  | 404 | 100  | 'ada'
      /types/nope                             | 404 | 101  | content type 'nope'
      /types/article/elements/nope            | 404 | 102  | element 'nope'
      /taxonomies/nope                        | 404 | 104  | group 'nope'
      /nope                                   | 404 | 1    | no endpoint
      0/items                                 | 404 | 9999 | environment
      /items?system.type[like]=a              | 400 | 9999 | unknown operator
      /items?system.typo=a                    | 400 | 9999 | system.typo
      /items?elements.price[range]=1          | 400 | 9999 | two bounds
      /items?elements=a&excludeElements=b     | 400 | 9999 | combined
      /items?limit=-1                         | 400 | 9999 | limit
      /items?depth=99999999999                | 400 | 9999 | depth
      /items?order=system.name[up]            | 400 | 9999 | order
      /items-feed?depth=1                     | 400 | 9999 | depth
      /items/ada?system.type=author           | 400 | 9999 | system.type
      /items/ada/used-in?system.name=a        | 400 | 9999 | system.name
      """)
  void refuses(String path, int status, int code, String message) {
    Call call = get(path);
    assertThat(call.status()).isEqualTo(status);
    assertThat(call.keys(""))
        .containsExactly("message", "request_id", "error_code", "specific_code");
    assertThat(call.at("/error_code").asInt()).isEqualTo(code);
    assertThat(call.text("/message")).contains(message);
  }

  @Test
  void refusesWrongMethodsLongUrlsAndBadTokens(LocalDeliveryApi api) {
    assertThat(Call.send("POST", api.environmentUrl() + "/items").status()).isEqualTo(405);
    assertThat(get("/items?system.name=" + "x".repeat(2000)).status()).isEqualTo(414);
    assertThat(get("/items-feed", "X-Continuation", "junk!").text("/error_code")).isEqualTo("107");
    assertThat(Call.send("GET", api.baseUrl() + "/__admin/mappings").status()).isIn(401, 403);
  }

  @Test
  void readsAQueryThatWasNotEscaped(LocalDeliveryApi api) throws IOException {
    api.publish(TestItem.of("note", "sale").text("title", "100%"));
    assertThat(Call.raw(api, "/items?elements.title[eq]=100%"))
        .startsWith("HTTP/1.1 200")
        .contains("\"sale\"");
    assertThat(Call.raw(api, "/items?elements.body[eq]=<p><br></p>")).startsWith("HTTP/1.1 200");
  }

  @Test
  void customElementsThatHoldArraysTakeArrayOperators(LocalDeliveryApi api) {
    api.publish(TestItem.of("shop", "both").custom("markets", "[\"DE\",\"US\"]"));
    api.publish(TestItem.of("shop", "plain").custom("markets", "DE"));
    assertThat(get("/items?elements.markets[all]=US,DE").codenames()).containsExactly("both");
    assertThat(get("/items?elements.markets=DE").codenames()).containsExactly("plain");
  }

  @Test
  void numbersKeepAllTheirDigits(LocalDeliveryApi api) {
    api.publish(TestItem.of("shop", "big").number("n", new BigDecimal("9999999999.0000000010")));
    assertThat(new String(get("/items/big").response().body(), UTF_8))
        .contains("\"value\":9999999999.0000000010}");
  }

  @Test
  void depthCountsHopsAndEndsAtCycles() {
    assertThat(get("/items/on_roasts?depth=0").keys("/modular_content")).containsExactly(QUOTE);
    assertThat(get("/items/on_roasts").keys("/modular_content"))
        .containsExactly("ada", "brewing", QUOTE);
    Call deep = get("/items/on_roasts?depth=2000000000");
    assertThat(deep.keys("/modular_content"))
        .containsExactly("ada", "brewing", QUOTE, "on_roasts", "origins");
    assertThat(deep.header("X-Request-Charge")).isEqualTo("6");
    assertThat(deep.keys("/modular_content/" + QUOTE + "/system")).doesNotContain("workflow");
    assertThat(get("/items/" + QUOTE).status()).isEqualTo(404);
  }

  @Test
  void linksInsideNestedComponentsCountAsTheOwners(LocalDeliveryApi api) {
    TestItem inner = TestItem.of("box", "inner").linkedItems("by", "ada");
    TestItem outer = TestItem.of("box", "outer").richText("body", inner.asComponent(), inner);
    api.publish(TestItem.of("page", "home").richText("body", outer.asComponent(), outer));
    assertThat(get("/items/home?depth=0").keys("/modular_content"))
        .containsExactly("inner", "outer");
    assertThat(get("/items/home").keys("/modular_content"))
        .containsExactly("ada", "inner", "outer");
    assertThat(get("/items/home").text("/modular_content/inner/system/id").split("-", -1)[2])
        .startsWith("01");
    assertThat(get("/items/ada/used-in").codenames()).containsExactly("home", "on_roasts");
    api.change("home", home -> home.richText("body", ""));
    assertThat(get("/items/ada/used-in").codenames()).containsExactly("on_roasts");
  }

  @Test
  void projectionSparesComponentsAndDropsWhatItRemoved() {
    Call call = get("/items/on_roasts?elements=body,related,nope");
    assertThat(call.keys("/item/elements")).containsExactly("related", "body");
    assertThat(call.keys("/modular_content")).containsExactly("brewing", QUOTE);
    assertThat(call.keys("/modular_content/brewing/elements")).containsExactly("related");
    assertThat(call.keys("/modular_content/" + QUOTE + "/elements")).containsExactly("text");
    assertThat(get("/items/on_roasts?excludeElements=body,related").keys("/modular_content"))
        .containsExactly("ada");
  }

  @Test
  void linkedItemsFallBackOnlyWhenAskedTo() {
    assertThat(get("/items/on_roasts?language=es-ES").keys("/modular_content")).isEmpty();
    try (LocalDeliveryApi api = Call.cafe().linkedItemsFallBack().start()) {
      assertThat(Call.get(api, "/items/on_roasts?language=es-ES").keys("/modular_content"))
          .containsExactly("ada");
    }
  }

  @Test
  void offsetPagingEndsWithAnEmptyNextPage() {
    Call first = get("/items?system.type[in]=article,author&limit=2&includeTotalCount=true");
    assertThat(first.text("/pagination/total_count")).isEqualTo("4");
    assertThat(first.text("/pagination/next_page"))
        .endsWith(
            "/items?system.type%5bin%5d=article%2cauthor&limit=2&includeTotalCount=true&skip=2");
    Call last = Call.send("GET", first.text("/pagination/next_page"));
    assertThat(last.codenames()).containsExactly("on_roasts", "origins");
    assertThat(last.text("/pagination/next_page")).isEmpty();
    assertThat(get("/items").at("/pagination"))
        .hasToString("{\"skip\":0,\"limit\":0,\"count\":4,\"next_page\":\"\"}");
  }

  @Test
  void theFeedMissesNothingWhenAnEarlierItemGoes(LocalDeliveryApi api) {
    String feed = "/items-feed?order=elements.price[desc]";
    Call first = get(feed);
    assertThat(first.codenames()).containsExactly("brewing", "on_roasts");
    assertThat(first.keys("/modular_content")).containsExactly(QUOTE);
    api.unpublish("brewing");
    Call last = get(feed, "X-Continuation", first.header("X-Continuation"));
    assertThat(last.codenames()).containsExactly("ada", "origins");
    assertThat(last.header("X-Continuation")).isNull();
  }

  @Test
  void usedInFindsLinksHyperlinksAndAssets(LocalDeliveryApi api) {
    assertThat(get("/items/ada/used-in").codenames()).containsExactly("on_roasts");
    assertThat(get("/items/ada/used-in").keys("/items/0")).containsExactly("system");
    assertThat(
            get("/items/ada/used-in?system.language[in]=es-ES,en-US")
                .each("/items", "/system/language"))
        .containsExactly("en-US", "es-ES");
    assertThat(get("/assets/cup__1__png/used-in").codenames()).containsExactly("on_roasts");
    assertThat(get("/items/never/used-in").codenames()).isEmpty();

    api.change("on_roasts", item -> item.linkedItems("related"));
    api.publish(TestItem.of("page", "a").linkedItems("see", "brewing"));
    api.publish(TestItem.of("page", "b").linkedItems("see", "brewing"));
    api.delete("brewing");
    Call first = get("/items/brewing/used-in");
    assertThat(first.codenames()).containsExactly("a", "b");
    assertThat(
            get("/items/brewing/used-in", "X-Continuation", first.header("X-Continuation"))
                .codenames())
        .containsExactly("on_roasts");
  }

  @Test
  void servesGivenAndInferredSchema(LocalDeliveryApi api) {
    api.publish(TestItem.of("mug", "a").multipleChoice("size", "small").taxonomy("colours", "red"));
    api.publish(
        TestItem.of("mug", "b")
            .multipleChoice("size", "large", "small")
            .taxonomy("colours", "blue"));
    assertThat(get("/types").each("/types", "/system/codename"))
        .containsExactly("article", "author", "mug", "quote");
    assertThat(get("/types?skip=1&limit=1").each("/types", "/system/codename"))
        .containsExactly("author");
    assertThat(get("/types/article?elements=topics").at("/elements"))
        .hasToString(
            "{\"topics\":{\"type\":\"taxonomy\",\"name\":\"Topics\",\"taxonomy_group\":\"topics\"}}");
    assertThat(get("/types/mug/elements/size").each("/options", "/codename"))
        .containsExactly("small", "large");
    assertThat(get("/types/mug/elements/size").text("/codename")).isEqualTo("size");
    assertThat(get("/taxonomies").each("/taxonomies", "/system/codename"))
        .containsExactly("colours", "topics");
    assertThat(get("/taxonomies/colours").each("/terms", "/codename"))
        .containsExactly("red", "blue");
    assertThat(get("/taxonomies/topics").text("/terms/0/terms/0/codename")).isEqualTo("roasts");
    assertThat(
            get("/languages?system.codename[gt]=e&order=system.codename[desc]")
                .each("/languages", "/system/codename"))
        .containsExactly("es-MX", "es-ES", "en-US");
    assertThat(
            get("/languages?system.id=00000000-0000-0000-0000-000000000000")
                .each("/languages", "/system/codename"))
        .containsExactly("en-US");
  }

  @Test
  void theCapCountsLinkedItemsAndSparesTheFeed() {
    TestItem part = TestItem.of("box", "part");
    List<TestItem> items =
        IntStream.range(0, 2000)
            .mapToObj(i -> TestItem.of("row", "r" + i).linkedItems("by", "ada"))
            .toList();
    try (LocalDeliveryApi api =
        LocalDeliveryApi.builder()
            .items(items)
            .items(TestItem.of("author", "ada").richText("bio", part.asComponent(), part))
            .pageSize(2000)
            .start()) {
      assertThat(Call.get(api, "/items?system.type=row&depth=0").header("X-Request-Charge"))
          .isEqualTo("2000");
      Call over = Call.get(api, "/items?system.type=row");
      assertThat(over.status()).isEqualTo(400);
      assertThat(over.text("/error_code")).isEqualTo("6");
      assertThat(Call.get(api, "/items-feed").codenames()).hasSize(1999);
    }
  }

  @Test
  void browsersMayCallFromAnyOrigin(LocalDeliveryApi api) {
    Call preflight =
        Call.send(
            "OPTIONS",
            api.environmentUrl() + "/items",
            "Access-Control-Request-Headers",
            "authorization");
    assertThat(preflight.header("Access-Control-Allow-Headers")).isEqualTo("authorization");
    assertThat(get("/items-feed").header("Access-Control-Allow-Origin")).isEqualTo("*");
    assertThat(get("/items-feed").header("Access-Control-Expose-Headers"))
        .contains("X-Continuation");
  }
}
