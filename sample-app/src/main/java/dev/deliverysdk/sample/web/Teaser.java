package dev.deliverysdk.sample.web;

import dev.deliverysdk.content.Term;
import dev.deliverysdk.sample.content.Edition;
import dev.deliverysdk.sample.model.Article;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An article as a card or a page's heading shows it. Editors may leave the date and cover out.
 *
 * @param language that of the text, which is not the edition's if it awaits translation
 */
record Teaser(
    String title,
    String summary,
    String path,
    String language,
    boolean draft,
    List<Term> topics,
    @Nullable LocalDate date,
    @Nullable Picture cover) {

  static Teaser of(Article article, Edition edition) {
    Instant posted = article.postDate();
    return new Teaser(
        article.title(),
        article.summary(),
        edition.articlePath(article.slug()),
        article.system().language(),
        !article.system().workflowStep().orElse("published").equals("published"),
        article.topics(),
        posted == null ? null : LocalDate.ofInstant(posted, ZoneOffset.UTC),
        article.cover().stream().findFirst().map(Picture::cover).orElse(null));
  }

  /** Leaves out articles that have no page. */
  static List<Teaser> all(List<Article> articles, Edition edition) {
    return articles.stream()
        .filter(article -> !article.slug().isEmpty())
        .map(article -> of(article, edition))
        .toList();
  }
}
