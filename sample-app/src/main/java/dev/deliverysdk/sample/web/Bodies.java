package dev.deliverysdk.sample.web;

import dev.deliverysdk.content.RichText;
import dev.deliverysdk.richtext.RichTextRenderer;
import dev.deliverysdk.sample.content.Edition;
import dev.deliverysdk.sample.model.Article;
import dev.deliverysdk.sample.model.FactBox;
import dev.deliverysdk.sample.model.Quote;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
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
  private final Map<Edition, RichTextRenderer> renderers = new ConcurrentHashMap<>();

  Bodies(ITemplateEngine templates) {
    this.templates = templates;
  }

  String render(RichText body, Edition edition) {
    return renderers.computeIfAbsent(edition, this::newRenderer).render(body);
  }

  private RichTextRenderer newRenderer(Edition edition) {
    return RichTextRenderer.builder()
        .link(
            "article",
            link -> link.urlSlug().isEmpty() ? null : edition.articlePath(link.urlSlug()))
        .link("author", link -> edition.path("/authors#" + link.codename()))
        .image(image -> fragment("image", edition, Map.of("picture", Picture.inline(image))))
        .item(Quote.class, (quote, nested) -> fragment("quote", edition, Map.of("quote", quote)))
        .item(
            FactBox.class,
            (box, nested) ->
                fragment(
                    "factBox",
                    edition,
                    Map.of("title", box.title(), "body", nested.render(box.body()))))
        .item(
            Article.class,
            (article, nested) ->
                fragment(
                    "readAlso", edition, Map.of("teasers", Teaser.all(List.of(article), edition))))
        .build();
  }

  private String fragment(String name, Edition edition, Map<String, Object> variables) {
    return templates.process("components", Set.of(name), new Context(edition.locale(), variables));
  }
}
