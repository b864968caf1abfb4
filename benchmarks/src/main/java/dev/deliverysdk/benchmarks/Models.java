package dev.deliverysdk.benchmarks;

import dev.deliverysdk.content.Asset;
import dev.deliverysdk.content.ContentItem;
import dev.deliverysdk.content.Element;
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

  record Sheet(
      ItemSystem system,
      String t1,
      String t2,
      String t3,
      String t4,
      String t5,
      String t6,
      String t7,
      String t8,
      BigDecimal n1,
      BigDecimal n2,
      BigDecimal n3,
      BigDecimal n4,
      BigDecimal n5,
      BigDecimal n6,
      BigDecimal n7,
      BigDecimal n8) {}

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

  static long sum(Sheet sheet) {
    return sum(sheet.system())
        + sheet.t1().length()
        + sheet.t8().length()
        + sheet.n1().signum()
        + sheet.n8().signum();
  }

  static long sum(ContentItem item) {
    long sum = sum(item.system());
    for (Element element : item.elements().values()) {
      sum += sum(element);
    }
    return sum;
  }

  static long sum(ItemSystem system) {
    return system.codename().length() + system.lastModified().getEpochSecond();
  }

  private static long sum(Element element) {
    if (element instanceof Element.TextElement text) {
      return text.value().length();
    } else if (element instanceof Element.RichTextElement richText) {
      return richText.value().html().length();
    } else if (element instanceof Element.LinkedItemsElement links) {
      long sum = 0;
      for (ContentItem linked : links.value()) {
        sum += linked.system().name().length();
      }
      return sum;
    }
    return 1;
  }
}
