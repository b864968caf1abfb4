package dev.deliverysdk.richtext;

import static dev.deliverysdk.richtext.Site.object;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.deliverysdk.content.ItemSystem;
import dev.deliverysdk.content.RichText;
import dev.deliverysdk.preview.EditLinks;
import dev.deliverysdk.query.SavedResponse;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class EditLinksTest {
  private static final String ENVIRONMENT = "abcdef11-2222-3333-4444-555555555555";
  private static final String ITEM = "5b0c7e1a-93d2-4f60-8a11-2c7d9e40b6f3";
  private static final String COMPONENT = "3f2a9c10-77be-01d4-9e05-6a1b2c3d4e5f";

  private final EditLinks edit = EditLinks.of(" ABCDEF11-2222-3333-4444-555555555555\n");

  @Test
  void givesTheAttributesOfSmartLink() {
    assertThat(edit.page("es-ES"))
        .isEqualTo(
            " data-kontent-environment-id=\"%s\" data-kontent-language-codename=\"es-ES\"",
            ENVIRONMENT);
    assertThat(edit.item(system(ITEM, "en")))
        .isEqualTo(" data-kontent-item-id=\"%s\" data-kontent-language-codename=\"en\"", ITEM);
    assertThat(edit.item(system(COMPONENT, "en")))
        .isEqualTo(" data-kontent-component-id=\"%s\"", COMPONENT);
    assertThat(edit.element("title")).isEqualTo(" data-kontent-element-codename=\"title\"");
    assertThat(edit.ifEnabled("title")).isEqualTo("title");
  }

  @Test
  void givesTheUrlOfAnItemOrItsElementAndNoneForAComponent() {
    String url =
        "https://app.kontent.ai/goto/edit-item/project/%s/variant-codename/en/item/%s"
            .formatted(ENVIRONMENT, ITEM);

    assertThat(edit.url(system(ITEM, "en"))).isEqualTo(url);
    assertThat(edit.url(system(ITEM, "en"), "title")).isEqualTo(url + "/element/title");
    assertThat(edit.url(system(COMPONENT, "en"), "title")).isEmpty();
  }

  @Test
  void textStaysTextInAnAttributeAndAUrl() {
    assertThat(edit.element("\"><b>&")).endsWith("=\"&quot;&gt;&lt;b&gt;&amp;\"");
    assertThat(edit.url(system(ITEM, "a b/c?"))).contains("/variant-codename/a%20b%2Fc%3F/item/");
  }

  @Test
  void visitorsGetNothing() {
    EditLinks none = EditLinks.none();
    ItemSystem item = system(ITEM, "en");

    assertThat(none.isEnabled()).isFalse();
    assertThat(
            List.of(
                none.environmentId(),
                none.ifEnabled("a"),
                none.page("en"),
                none.item(item),
                none.element("a"),
                none.url(item),
                none.url(item, "a")))
        .containsOnly("");
  }

  @Test
  void refusesAnIdThatIsNoGuidWithoutEchoingIt() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> EditLinks.of("secret.key"))
        .withMessageContaining("GUID")
        .withMessageNotContaining("secret");
  }

  @Test
  void aRendererMarksWhatItShowsAtEveryLevelAndOnlyWhenAsked() {
    String box =
        """
        {"system":{"id":"%s","name":"","codename":"%s","language":"en","type":"box","last_modified":"2026-01-01T00:00:00Z"},
         "elements":{%s}}""";
    RichText text =
        SavedResponse.of(
                "{\"item\":%s,\"modular_content\":{\"a\":%s,\"b\":%s,\"empty\":%s}}"
                    .formatted(
                        box.formatted("p", "page", Site.embedding("", "a", "empty")),
                        box.formatted(ITEM, "a", Site.body("a", "A" + object("b"), "b")),
                        box.formatted(COMPONENT, "b", Site.embedding("B")),
                        box.formatted("e", "empty", Site.embedding(""))))
            .item()
            .richText("body");
    RichTextRenderer renderer =
        RichTextRenderer.builder()
            .otherItems((item, nested) -> nested.render(item.richText("body")))
            .build();

    assertThat(renderer.withEditLinks(edit).render(text))
        .isEqualTo(
            "<div%s>A<div%s>B</div></div>",
            edit.item(system(ITEM, "en")), edit.item(system(COMPONENT, "en")));
    assertThat(renderer.render(text))
        .isEqualTo(renderer.withEditLinks(EditLinks.none()).render(text))
        .isEqualTo("AB");
  }

  private static ItemSystem system(String id, String language) {
    return new ItemSystem(
        id, "", "a", language, "box", "default", Instant.EPOCH, Optional.empty(), Optional.empty());
  }
}
