package dev.deliverysdk.richtext;

import dev.deliverysdk.content.RichText;

/** Where a link leads. URLs are decoded, and safe to follow. */
sealed interface Target {
  record Web(String url) implements Target {}

  record Asset(String id, String url) implements Target {}

  record Item(RichText.Link link) implements Target {}

  record MissingItem(String id) implements Target {}
}
