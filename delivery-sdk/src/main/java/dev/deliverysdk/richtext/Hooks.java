package dev.deliverysdk.richtext;

import dev.deliverysdk.content.ContentItem;
import dev.deliverysdk.content.RichText;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a renderer was built with. A hook that was not set is null. */
record Hooks(
    Map<String, Function<RichText.Link, @Nullable String>> linksByType,
    @Nullable Function<RichText.Link, @Nullable String> otherLinks,
    Function<String, @Nullable String> brokenLink,
    Map<String, ItemHook<?>> itemsByType,
    @Nullable ItemHook<?> otherItems,
    @Nullable Function<RichText, List<ContentItem>> fetchMissingItems,
    @Nullable Function<String, String> missingItem,
    Function<RichText.Image, String> imageUrl,
    @Nullable Function<RichText.Image, String> image,
    Map<String, Consumer<HtmlTag>> tagsByName,
    boolean headingAnchors) {

  record ItemHook<T>(
      Function<ContentItem, T> toModel, BiFunction<? super T, RichTextRenderer, String> html) {}

  @Nullable Function<RichText.Link, @Nullable String> forLink(RichText.Link link) {
    return linksByType.getOrDefault(link.type(), otherLinks);
  }

  @Nullable ItemHook<?> forItem(ContentItem item) {
    return itemsByType.getOrDefault(item.system().type(), otherItems);
  }
}
