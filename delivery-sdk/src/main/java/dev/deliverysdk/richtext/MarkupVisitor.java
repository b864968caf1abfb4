package dev.deliverysdk.richtext;

import dev.deliverysdk.content.ContentItem;
import dev.deliverysdk.content.RichText;
import org.jsoup.nodes.Element;

/** Receives the safe parts of rich text from a {@link MarkupWalker}, in document order. */
interface MarkupVisitor {
  /** Text as it was spelled, with its entities. */
  void text(String spelling);

  /** Starts an ordinary element, and tells whether to {@link #close} it after its content. */
  boolean open(Element element);

  /** Starts a link, and tells whether to {@link #close} it after its content. */
  boolean openLink(Element link, LinkTarget target);

  void close();

  void image(Element img, RichText.Image image);

  void item(ContentItem item, String dataType);

  void missingItem(String codename, String dataType);
}
