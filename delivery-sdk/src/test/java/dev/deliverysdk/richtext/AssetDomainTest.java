package dev.deliverysdk.richtext;

import static dev.deliverysdk.richtext.Site.ASSETS;
import static dev.deliverysdk.richtext.Site.body;
import static dev.deliverysdk.richtext.Site.fetch;
import static dev.deliverysdk.richtext.Site.figure;
import static dev.deliverysdk.richtext.Site.object;
import static dev.deliverysdk.support.Content.element;
import static dev.deliverysdk.support.Content.item;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deliverysdk.content.Asset;
import dev.deliverysdk.content.ContentItem;
import dev.deliverysdk.content.RichText;
import dev.deliverysdk.image.ImageUrl;
import dev.deliverysdk.richtext.RichTextNode.AssetLink;
import dev.deliverysdk.richtext.RichTextNode.Text;
import java.net.URI;
import java.util.List;
import org.junit.jupiter.api.Test;

class AssetDomainTest {
  private static final String CUSTOM = "https://cdn.example.com/env/file";
  private static final String ASSET_MARKUP =
      figure("pier")
          + "<a data-asset-id=\"menu\" href=\""
          + ASSETS
          + "/a%20b.pdf?v=1&amp;x=2\">Menu</a>";
  private static final String OTHER_MARKUP =
      "<p><a href=\"https://example.org/a\">"
          + ASSETS
          + "</a><img src=\"https://example.org/b.png\"></p>";
  private static final String ELEMENTS =
      element("photo", "asset", "[{\"type\":\"image/png\",\"url\":\"" + ASSETS + "/a.png?v=1\"}]")
          + ","
          + body("us", ASSET_MARKUP + OTHER_MARKUP + object("inner"), "inner");
  private static final String INNER = item("box", "inner", body("inner", ASSET_MARKUP));

  private final RichTextRenderer renderer =
      RichTextRenderer.builder()
          .item("box", (item, nested) -> nested.render(item.richText("body")))
          .build();

  record Box(Asset photo, RichText body) {}

  @Test
  void movesAssetElementsInlineImagesAndAssetLinks() {
    Box box =
        fetch(client -> client.assetDomain(URI.create("https://cdn.example.com/")), ELEMENTS, INNER)
            .as(Box.class);
    String moved = ASSET_MARKUP.replace(ASSETS, CUSTOM);

    assertThat(box.photo().url()).isEqualTo(CUSTOM + "/a.png?v=1");
    assertThat(ImageUrl.of(box.photo()).width(10).url()).isEqualTo(CUSTOM + "/a.png?v=1&w=10");
    assertThat(box.body().images().get("pier").url()).isEqualTo(CUSTOM + "/pier.jpg");
    assertThat(renderer.render(box.body())).isEqualTo(moved + OTHER_MARKUP + moved);
    assertThat(RichTextDocument.parse(box.body()).children())
        .contains(
            new RichTextNode.Image(box.body().images().get("pier")),
            new AssetLink("menu", CUSTOM + "/a%20b.pdf?v=1&x=2", List.of(new Text("Menu"))));
  }

  @Test
  void leavesUrlsAsDeliveredByDefault() {
    ContentItem item = fetch(client -> client, ELEMENTS, INNER);

    assertThat(item.assets("photo").get(0).url()).isEqualTo(ASSETS + "/a.png?v=1");
    assertThat(renderer.render(item.richText("body")))
        .isEqualTo(ASSET_MARKUP + OTHER_MARKUP + ASSET_MARKUP);
  }
}
