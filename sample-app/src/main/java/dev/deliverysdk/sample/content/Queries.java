package dev.deliverysdk.sample.content;

import dev.deliverysdk.content.ContentItem;
import dev.deliverysdk.query.Field;
import dev.deliverysdk.query.ItemsQuery;
import dev.deliverysdk.query.Page;
import dev.deliverysdk.query.PagedQuery;
import dev.deliverysdk.query.Query;
import dev.deliverysdk.sample.model.Article;
import dev.deliverysdk.sample.model.Author;
import dev.deliverysdk.schema.TaxonomyGroup;
import dev.deliverysdk.schema.TaxonomyTerm;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * Every query of the site. They are plain values, so the published, the preview and the Rx client
 * all run the same ones.
 */
public final class Queries {
  /** How many articles a page of the list has. */
  public static final int PAGE_SIZE = 7;

  private static final int MAX_PAGE = 100_000;

  private Queries() {}

  /** The topics, in the editors' order. An editor may delete or rename their group. */
  public static Query<Optional<TaxonomyGroup>> topics() {
    return Query.taxonomy("topics").optional();
  }

  /** All articles, with only what a card shows. */
  public static ItemsQuery<Article> newestFirst(Edition edition) {
    return items(edition, Article.class)
        .orderBy(Article.POST_DATE.desc())
        .excludeElements("body", "author", "related");
  }

  /** The articles on a topic or on any of its sub-topics, which the API doesn't add by itself. */
  public static ItemsQuery<Article> onTopic(Edition edition, TaxonomyTerm topic) {
    return newestFirst(edition).where(Article.TOPICS.containsAny(topic.branchCodenames()));
  }

  /** An author's articles. */
  public static ItemsQuery<Article> by(Edition edition, Author author) {
    return newestFirst(edition).where(Article.AUTHOR.contains(author.system().codename()));
  }

  /** Whether a number from a URL could be that of a page. */
  public static boolean isPage(int number) {
    return number >= 1 && number <= MAX_PAGE;
  }

  /** One page of a list, counted from 1. */
  public static Query<Page<Article>> page(ItemsQuery<Article> list, int number) {
    return list.skip((number - 1) * PAGE_SIZE).limit(PAGE_SIZE).includeTotalCount();
  }

  /** The item that a URL names, if there is one of the model's type. */
  public static <T> Query<Optional<T>> item(Edition edition, String codename, Class<T> model) {
    return Query.item(codename, model).language(edition.codename()).skipUnfitItems().optional();
  }

  /** An article that has this slug. The order makes it always the same one. */
  public static Query<Optional<Article>> articleBySlug(Edition edition, String slug) {
    return items(edition, Article.class)
        .where(Article.SLUG.eq(slug))
        .orderBy(Field.CODENAME.asc())
        .first();
  }

  /** Those of these items that exist, in the order given. No codenames take no request. */
  public static <T> Query<List<T>> byCodenames(
      Edition edition, Class<T> model, List<String> codenames) {
    return items(edition, model).depth(0).includeArchived().byCodenames(codenames);
  }

  /** Enough of an item to link to it. */
  public static Query<Optional<ContentItem>> byId(Edition edition, String id) {
    return items(edition, ContentItem.class).where(Field.ID.eq(id)).elements("slug").first();
  }

  /** All authors, by name. */
  public static PagedQuery<Author> authors(Edition edition) {
    return items(edition, Author.class).orderBy(Author.NAME.asc());
  }

  /** The slug of every article that is really written in this language. */
  public static PagedQuery<Article> allSlugs(Edition edition) {
    return Query.feed(Article.class)
        .languageWithoutFallbacks(edition.codename())
        .elements("slug")
        .cacheFor(Duration.ofMinutes(1));
  }

  /** One item that doesn't fit its model, such as an unfinished draft, must not fail a page. */
  private static <T> ItemsQuery<T> items(Edition edition, Class<T> model) {
    return Query.items(model).language(edition.codename()).skipUnfitItems();
  }
}
