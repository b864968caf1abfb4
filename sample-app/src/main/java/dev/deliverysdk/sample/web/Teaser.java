package dev.deliverysdk.sample.web;

import dev.deliverysdk.content.ItemSystem;
import dev.deliverysdk.content.Term;
import dev.deliverysdk.sample.content.Edition;
import dev.deliverysdk.sample.model.Article;
import java.time.LocalDate;
import java.time.ZonedDateTime;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An article as a card or a page's heading shows it. Editors may leave any element empty. */
record Teaser(
    ItemSystem system,
    String title,
    String summary,
    String path,
    List<Term> topics,
    @Nullable LocalDate date,
    @Nullable Picture cover) {

  static Teaser of(Article article, Edition edition) {
    // It is in the time zone that the editor chose, so its day is the one that they meant.
    ZonedDateTime posted = article.postDate();
    return new Teaser(
        article.system(),
        article.title().strip(),
        article.summary(),
        edition.articlePath(article),
        article.topics(),
        posted == null ? null : posted.toLocalDate(),
        article.cover().stream().findFirst().map(Picture::cover).orElse(null));
  }

  static List<Teaser> all(List<Article> articles, Edition edition) {
    return articles.stream().map(article -> of(article, edition)).toList();
  }
}
