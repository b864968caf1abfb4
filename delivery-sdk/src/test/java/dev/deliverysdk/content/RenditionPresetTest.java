package dev.deliverysdk.content;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.cache.DeliveryCache;
import dev.deliverysdk.image.ImageUrl;
import dev.deliverysdk.query.Query;
import dev.deliverysdk.support.Answer;
import dev.deliverysdk.support.Content;
import dev.deliverysdk.support.Server;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RenditionPresetTest {
  private static final String CROP = "w=300&h=300&fit=clip&rect=200,0,800,800";

  @AutoClose private final Server server = new Server();
  private final DeliveryCache cache = DeliveryCache.builder().build();

  record Album(List<Asset> photos) {}

  @BeforeEach
  void answer() {
    String photos =
        """
        [{"type":"image/jpeg","url":"/a.jpg","width":1200,"height":800,
          "renditions":{"default":{"width":300,"height":300,"query":"%s"}}},
         {"type":"image/jpeg","url":"/b.jpg","width":1200,"height":800,"renditions":{}}]"""
            .formatted(CROP);
    server.answer(
        Answer.json(
            Content.single(
                Content.item("album", "a", Content.element("photos", "asset", photos)))));
  }

  @Test
  void assetsCarryTheCropOfTheirOwnClientsPreset() {
    List<Asset> originals = photos(server.client(b -> b.cache(cache)));
    List<Asset> cropped = photos(server.client(b -> b.cache(cache).renditionPreset("default")));

    assertThat(originals).extracting(Asset::url).containsExactly("/a.jpg", "/b.jpg");
    assertThat(cropped).extracting(Asset::url).containsExactly("/a.jpg?" + CROP, "/b.jpg");
    assertThat(cropped).extracting(asset -> asset.width().orElseThrow()).containsExactly(300, 1200);
    assertThat(cropped).extracting(asset -> asset.height().orElseThrow()).containsExactly(300, 800);
  }

  @Test
  void laterTransformationsStartFromTheCropOrReplaceIt() {
    ImageUrl original = ImageUrl.of(photos(server.client()).get(0));
    ImageUrl cropped = ImageUrl.of(photos(server.client(b -> b.renditionPreset("default"))).get(0));

    assertThat(cropped.width(600).url()).isEqualTo(original.rendition().width(600).url());
    assertThat(cropped.srcset(400, 1000)).isEqualTo(original.rendition().srcset(400, 1000));
    assertThat(cropped.region(0, 0, 50, 50).url()).isEqualTo("/a.jpg?rect=0,0,50,50");
  }

  private static List<Asset> photos(DeliveryClient client) {
    return client.fetch(Query.item("a", Album.class)).photos();
  }
}
