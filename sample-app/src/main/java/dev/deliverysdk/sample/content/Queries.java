package dev.deliverysdk.sample.content;

import dev.deliverysdk.query.Field;
import dev.deliverysdk.query.ItemsQuery;
import dev.deliverysdk.query.Page;
import dev.deliverysdk.query.PagedQuery;
import dev.deliverysdk.query.Query;
import dev.deliverysdk.sample.model.Article;
import dev.deliverysdk.sample.model.Author;
import dev.deliverysdk.schema.TaxonomyGroup;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Every query of the site. They are plain values, so the published, the preview and the Rx client
 * all run the same ones. An article without a slug has no page, and is in no list.
 */
public final class Queries {
  /** How many articles a page of the list has. */
  public static final int PAGE_SIZE = 7;

  private Queries() {}

  /** The topics, in the editors' order. An editor may delete or rename their group. */
  public static Query<Optional<TaxonomyGroup>> topics() {
    return Query.taxonomy("topics").optional();
  }

  /** One page of the list, counted from 1, on one topic or on all. */
  public static Query<Page<Article>> page(Edition edition, @Nullable String topic, int number) {
    ItemsQuery<Article> page =
        newestFirst(edition).skip((number - 1) * PAGE_SIZE).limit(PAGE_SIZE).includeTotalCount();
    return topic == null ? page : page.where(Article.TOPICS.contains(topic));
  }

  /** An article with its authors, its related articles and whatever its body embeds. */
  public static Query<Optional<Article>> articleBySlug(Edition edition, String slug) {
    return articles(edition).where(Article.SLUG.eq(slug)).first();
  }

  /** An article's slug alone. Codenames are the same in every language, and slugs are not. */
  public static Query<Optional<Article>> slugOf(Edition edition, String codename) {
    return articles(edition)
        .where(Field.CODENAME.eq(codename), Article.SLUG.isNotEmpty())
        .elements("slug")
        .first();
  }

  /** All authors, by name. */
  public static PagedQuery<Author> authors(Edition edition) {
    return Query.items(Author.class).language(edition.codename()).orderBy(Author.NAME.asc());
  }

  /** An author's three latest articles. */
  public static Query<Page<Article>> latestBy(Edition edition, Author author) {
    return newestFirst(edition).where(Article.AUTHOR.contains(author.system().codename())).limit(3);
  }

  /** The slug of every article that is really written in this language. */
  public static PagedQuery<Article> allSlugs(Edition edition) {
    return Query.feed(Article.class)
        .languageWithoutFallbacks(edition.codename())
        .where(Article.SLUG.isNotEmpty())
        .elements("slug");
  }

  private static ItemsQuery<Article> newestFirst(Edition edition) {
    return articles(edition)
        .where(Article.SLUG.isNotEmpty())
        .orderBy(Article.POST_DATE.desc())
        .excludeElements("body", "author", "related");
  }

  private static ItemsQuery<Article> articles(Edition edition) {
    return Query.items(Article.class).language(edition.codename());
  }
}
