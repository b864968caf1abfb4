package dev.deliverysdk.sample.web;

import dev.deliverysdk.content.RichText;
import dev.deliverysdk.preview.EditLinks;
import dev.deliverysdk.richtext.RichTextRenderer;
import dev.deliverysdk.sample.content.Edition;
import dev.deliverysdk.sample.content.LinkedContent;
import dev.deliverysdk.sample.model.Article;
import dev.deliverysdk.sample.model.FactBox;
import dev.deliverysdk.sample.model.Quote;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.thymeleaf.ITemplateEngine;
import org.thymeleaf.context.Context;

/**
 * Turns rich text into HTML. Components and images are fragments of {@code components.html}, so the
 * template engine escapes what editors wrote in them.
 */
@Component
class Bodies {
  private final ITemplateEngine templates;

  Bodies(ITemplateEngine templates) {
    this.templates = templates;
  }

  String render(RichText body, LinkedContent linked, EditLinks edit) {
    Edition edition = linked.edition();
    return RichTextRenderer.builder()
        .link(link -> path(link, edition))
        .brokenLink(id -> linked.target(id).map(link -> path(link, edition)).orElse(null))
        .tag("table", table -> table.wrap("div").addClass("scrolls"))
        .image(image -> fragment("image", edition, Map.of("picture", Picture.inline(image))))
        .item(Quote.class, (quote, nested) -> fragment("quote", edition, Map.of("quote", quote)))
        .item(
            FactBox.class,
            (box, nested) -> {
              String html = nested.render(linked.complete(box.body()));
              return fragment("factBox", edition, Map.of("box", box, "body", html));
            })
        .item(
            Article.class,
            (article, nested) ->
                fragment("readAlso", edition, Map.of("teaser", Teaser.of(article, edition))))
        // What is still missing is unpublished, and what has no hook the site doesn't show.
        .missingItem(codename -> "")
        .otherItems((item, nested) -> "")
        .build()
        .withEditLinks(edit)
        .render(body);
  }

  private static @Nullable String path(RichText.Link link, Edition edition) {
    return switch (link.type()) {
      case "article" -> edition.articlePath(link.codename(), link.urlSlug());
      case "author" -> edition.path("/authors#" + link.codename());
      default -> null;
    };
  }

  private String fragment(String name, Edition edition, Map<String, Object> variables) {
    return templates.process("components", Set.of(name), new Context(edition.locale(), variables));
  }
}
