package dev.deliverysdk.sample.content;

import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.content.ContentItem;
import dev.deliverysdk.content.ItemSystem;
import dev.deliverysdk.content.LinkedItems;
import dev.deliverysdk.content.RichText;
import dev.deliverysdk.sample.model.Article;
import dev.deliverysdk.sample.model.Author;
import dev.deliverysdk.sample.model.ContentModel;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Finds what an item links to, in the reader's language. A response alone is not enough. It stops
 * at the query's depth, and by default it has linked items only in their parent's language: a
 * Spanish story lacks its untranslated ones, and an untranslated story brings English ones.
 */
public record LinkedContent(DeliveryClient client, Edition edition) {
  /** The same article, with its authors, its related stories and what its body embeds. */
  public Article complete(Article article) {
    return new Article(
        article.system(),
        complete(article.author(), Author.class),
        complete(article.body()),
        article.cover(),
        article.postDate(),
        complete(article.related(), Article.class),
        article.slug(),
        article.summary(),
        article.title(),
        article.topics());
  }

  /** The linked items, in the editor's order. They are fetched only if the response falls short. */
  private <T extends ContentModel> LinkedItems<T> complete(LinkedItems<T> links, Class<T> model) {
    if (links.missing().isEmpty() && links.stream().allMatch(item -> fits(item.system()))) {
      return links;
    }
    List<T> items = client.fetch(Queries.byCodenames(edition, model, links.codenames()));
    return LinkedItems.of(items, links.codenames(), List.of());
  }

  /** The same text, with all the items that it embeds. */
  public RichText complete(RichText text) {
    List<ContentItem> items = new ArrayList<>(text.items());
    List<String> wanted = new ArrayList<>(text.items().codenames());
    items.removeIf(item -> !fits(item.system()));
    items.forEach(item -> wanted.remove(item.system().codename()));
    items.addAll(client.fetch(Queries.byCodenames(edition, ContentItem.class, wanted)));
    LinkedItems<ContentItem> embedded = LinkedItems.of(items, text.items().codenames(), List.of());
    return new RichText(text.html(), text.images(), text.links(), embedded, text.assetDomain());
  }

  /** The target of a hyperlink that the response knows only by its ID. */
  public Optional<RichText.Link> target(String id) {
    return client
        .fetch(Queries.byId(edition, id))
        .map(
            item ->
                new RichText.Link(
                    id,
                    item.system().codename(),
                    item.system().type(),
                    item.elements().containsKey("slug") ? item.text("slug") : ""));
  }

  private boolean fits(ItemSystem item) {
    return item.isComponent() || item.language().equals(edition.codename());
  }
}
