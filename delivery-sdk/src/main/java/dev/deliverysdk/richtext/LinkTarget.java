package dev.deliverysdk.richtext;

import dev.deliverysdk.content.RichText;

/** Where a link leads. URLs are decoded, and safe to follow. */
sealed interface LinkTarget {
  record Web(String url) implements LinkTarget {}

  record Asset(String id, String url) implements LinkTarget {}

  record Item(RichText.Link link) implements LinkTarget {}

  record MissingItem(String id) implements LinkTarget {}
}
