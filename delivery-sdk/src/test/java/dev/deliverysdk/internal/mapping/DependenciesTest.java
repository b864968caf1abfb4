package dev.deliverysdk.internal.mapping;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deliverysdk.content.ContentItem;
import dev.deliverysdk.internal.wire.Body;
import dev.deliverysdk.internal.wire.Endpoint;
import dev.deliverysdk.internal.wire.Reply;
import dev.deliverysdk.internal.wire.Request;
import dev.deliverysdk.support.Content;
import dev.deliverysdk.support.Site;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Isolated("It measures the heap")
class DependenciesTest {
  record Hub(List<Hub> related) {}

  @Test
  void holdsOnlyTheItemsThatAreInTheBody() throws IOException {
    String home =
        Site.item(
            "note",
            "home",
            Content.links("related", "absent"),
            Content.richText("body", "<a data-item-id=\"far\">x</a>"));

    assertThat(
            decode(Content.listing(List.of(home), false), ContentItem.class).dependencies().held())
        .containsExactlyInAnyOrder("item:home", "id:" + Site.id("home"));
    assertThat(decode(Content.listing(List.of(), false), ContentItem.class).dependencies().held())
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "0, 1, false",
    "500, 500, false",
    "500, 500, true",
    "500, 50000, false",
    "500, 50000, true"
  })
  void theHeapIsWithinTwiceTheEstimate(int linksPerItem, int targets, boolean typed)
      throws IOException {
    List<String> items = new ArrayList<>();
    for (int n = 0; n < 100; n++) {
      String[] links =
          IntStream.range(n * linksPerItem, (n + 1) * linksPerItem)
              .mapToObj(link -> "n" + link % targets)
              .toArray(String[]::new);
      items.add(
          Site.item("hub", "n" + n, Content.links("related", links), Content.text("title", "Ž")));
    }
    String json = Content.listing(items, false, items.toArray(String[]::new));
    Class<?> model = typed ? Hub.class : ContentItem.class;
    long estimate = decode(json, model).dependencies().heapBytes();
    long copies = 1 + 20_000_000 / estimate;

    List<Object> kept = new ArrayList<>();
    long before = usedHeap();
    for (int copy = 0; copy < copies; copy++) {
      Tagged<?> tagged = decode(json, model);
      kept.add(List.of(tagged.value(), tagged.dependencies()));
    }
    long retained = (usedHeap() - before) / copies;

    assertThat(kept).as("still reachable when measured").isNotEmpty();
    assertThat(estimate).isGreaterThanOrEqualTo(json.getBytes(UTF_8).length);
    assertThat(retained).isLessThan(2 * estimate);
  }

  private static Tagged<?> decode(String json, Class<?> model) throws IOException {
    return Tagged.decoder(new ResponseDecoder<>(model))
        .decode(
            new Reply(200, List.of(), Body.of(json.getBytes(UTF_8))),
            Request.to(Endpoint.ITEMS),
            new Mapping(List.of(), false, null));
  }

  private static long usedHeap() {
    System.gc();
    return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
  }

  @Test
  void anIdInMarkupMayHaveEitherKindOfQuotes() {
    List<String> items = new ArrayList<>();
    List<String> assets = new ArrayList<>();

    TaggingParser.findIds(
        "<a data-item-id=\"a\"><a data-item-id='b'><img data-asset-id='c'> data-item-id=",
        items::add,
        assets::add);

    assertThat(items).containsExactly("a", "b");
    assertThat(assets).containsExactly("c");
  }
}
