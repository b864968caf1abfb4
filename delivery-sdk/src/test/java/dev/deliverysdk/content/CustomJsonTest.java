package dev.deliverysdk.content;

import static dev.deliverysdk.support.Content.element;
import static dev.deliverysdk.support.Content.item;
import static dev.deliverysdk.support.Content.links;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.DeliveryMappingException;
import dev.deliverysdk.cache.DeliveryCache;
import dev.deliverysdk.query.Query;
import dev.deliverysdk.support.Answer;
import dev.deliverysdk.support.Content;
import dev.deliverysdk.support.Server;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CustomJsonTest {
  @AutoClose private final Server server = new Server();

  enum Size {
    SMALL,
    LARGE
  }

  record Variant(Size size, boolean inStock, BigDecimal price) {}

  record Listing(
      @JsonProperty("SKU") String sku,
      @Codename("n") int count,
      Optional<Instant> since,
      List<Variant> variants,
      Map<String, List<Integer>> extras) {}

  record Product(Optional<Listing> shop) {}

  @Test
  void jsonMapsToTheUsersRecord() {
    String json =
        """
        {"SKU":"c-1","n":2,"since":"2026-01-02T03:04:05Z","new":1,"extras":{"a":[1]},"variants":[
          {"size":"small","inStock":true,"price":1.10},{"size":"LARGE","in_stock":false}]}""";

    assertThat(fetch(json, Product.class).shop())
        .contains(
            new Listing(
                "c-1",
                2,
                Optional.of(Instant.parse("2026-01-02T03:04:05Z")),
                List.of(
                    new Variant(Size.SMALL, true, new BigDecimal("1.10")),
                    new Variant(Size.LARGE, false, null)),
                Map.of("a", List.of(1))));
  }

  @Test
  void anArrayMapsToAList() {
    @Codename("product")
    record Range(List<Variant> shop) {}

    assertThat(fetch("[{\"inStock\":true}]", Range.class).shop())
        .containsExactly(new Variant(null, true, null));
    assertThat(fetch("", Range.class).shop()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", " ", "null"})
  void anEmptyElementIsEmpty(String json) {
    assertThat(fetch(json, Product.class).shop()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {}                              | no int at $.n
          {"n":1.5}                       | no int at $.n
          {"n":""}                        | no int at $.n
          {"n":3000000000}                | no int at $.n
          {"n":1,"since":"soon"}          | no Instant at $.since
          {"n":1,"variants":{}}           | no List at $.variants
          {"n":1,"variants":[{"size":1}]} | no Size at $.variants[0].size
          []                              | no Listing at $
          {"n":1} and more                | is not JSON
          {"n":1e99999999999}             | is not JSON
          red                             | is not JSON
          """)
  void jsonThatDoesNotFitIsAMappingError(String json, String message) {
    assertThatThrownBy(() -> fetch(json, Product.class))
        .isInstanceOf(DeliveryMappingException.class)
        .hasMessageStartingWith("Cannot map Product.shop: element \"shop\" of item \"cup\"")
        .hasMessageContaining(message);
  }

  @Test
  void aNumberThatOverflowsIsNotInfinite() {
    record Place(double lat) {}
    @Codename("product")
    record Located(Place shop) {}

    assertThatThrownBy(() -> fetch("{\"lat\":1e400}", Located.class))
        .hasMessageContaining("no double at $.lat");
  }

  @Test
  void deepJsonIsRefused() {
    assertThatThrownBy(() -> fetch("[".repeat(100_000), Product.class))
        .isInstanceOf(DeliveryMappingException.class)
        .hasMessageContaining("nested too deeply");
  }

  @Test
  void aClassThatOnlyJsonCanFillFailsOnLinksBeforeAnEditorAddsOne() {
    server.answer(Answer.json(Content.single(item("product", "cup", links("shop")))));

    assertThatThrownBy(() -> server.client().fetch(Query.item("cup", Product.class)))
        .isInstanceOf(DeliveryMappingException.class)
        .hasMessageContaining("Listing.extras is declared as java.util.Map");
  }

  static final class Stock {
    int count;
  }

  @Test
  void noCallerSeesWhatAnotherDidToABeanInsideCachedJson() {
    record Stocks(Map<String, List<Stock>> towns) {}
    @Codename("product")
    record Stocked(Stocks shop) {}
    answer("{\"towns\":{\"york\":[{\"count\":2}]}}");
    DeliveryClient client = server.client(b -> b.cache(DeliveryCache.builder().build()));

    for (int caller = 0; caller < 3; caller++) {
      Stock stock =
          client.fetch(Query.item("cup", Stocked.class)).shop().towns().get("york").get(0);
      assertThat(stock.count--).isEqualTo(2);
    }
    assertThat(server.requests()).hasSize(1);
  }

  @Test
  void untypedJsonIsImmutableAtEveryDepthAndSoIsShared() {
    record Settings(Map<String, Object> all) {}
    @Codename("product")
    record Untyped(Settings shop) {}
    answer("{\"all\":{\"list\":[1],\"map\":{\"a\":true}}}");
    DeliveryClient client = server.client(b -> b.cache(DeliveryCache.builder().build()));

    Untyped first = client.fetch(Query.item("cup", Untyped.class));

    Map<String, Object> all = first.shop().all();
    assertThat(all).isEqualTo(Map.of("list", List.of(1), "map", Map.of("a", true)));
    assertThat((List<?>) all.get("list")).isUnmodifiable();
    assertThat((Map<?, ?>) all.get("map")).isUnmodifiable();
    assertThat(client.fetch(Query.item("cup", Untyped.class))).isSameAs(first);
  }

  private <T> T fetch(String json, Class<T> model) {
    answer(json);
    return server.client().fetch(Query.item("cup", model));
  }

  private void answer(String json) {
    String shop = element("shop", "custom", Content.quote(json));
    server.answer(Answer.json(Content.single(item("product", "cup", shop))));
  }
}
