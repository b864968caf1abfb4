package dev.deliverysdk.benchmarks;

import dev.deliverysdk.content.Asset;
import dev.deliverysdk.content.ItemSystem;
import dev.deliverysdk.content.RichText;
import dev.deliverysdk.content.Term;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The SDK's side of the listings: its models, and sums over their text, dates, rich text and links.
 */
final class Models {
  private Models() {}

  record Article(
      ItemSystem system,
      String title,
      String summary,
      String urlPattern,
      Instant postDate,
      @Nullable BigDecimal rating,
      RichText bodyCopy,
      List<Asset> teaserImage,
      List<Term> personas,
      List<Author> author,
      List<Article> relatedArticles) {}

  record Author(ItemSystem system, String name, String bio) {}

  static long sum(List<Article> articles) {
    return articles.stream().mapToLong(Models::sum).sum();
  }

  static long sum(Article article) {
    long sum =
        sum(article.system())
            + article.title().length()
            + article.summary().length()
            + article.urlPattern().length()
            + article.postDate().getEpochSecond()
            + (article.rating() == null ? 0 : article.rating().signum())
            + article.bodyCopy().html().length()
            + article.bodyCopy().links().size()
            + article.personas().size();
    for (Asset asset : article.teaserImage()) {
      sum += asset.url().length();
    }
    for (Author author : article.author()) {
      sum += author.name().length();
    }
    for (Article related : article.relatedArticles()) {
      sum += related.title().length();
    }
    return sum;
  }

  static long sum(ItemSystem system) {
    return system.codename().length() + system.lastModified().getEpochSecond();
  }
}
