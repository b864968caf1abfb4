package dev.deliverysdk.richtext;

import dev.deliverysdk.content.ContentItem;
import dev.deliverysdk.content.RichText;
import dev.deliverysdk.internal.wire.AssetUrls;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.jsoup.nodes.Attribute;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;
import org.jsoup.select.NodeFilter;
import org.jsoup.select.NodeTraversor;
import org.jspecify.annotations.Nullable;

/**
 * One pass over rich text, without recursion. It leaves out what is unsafe and looks placeholders
 * up in the element's own data, so that every {@link MarkupVisitor} sees the same content.
 */
final class MarkupWalker implements NodeFilter {
  /**
   * The parser repeats an unclosed tag in each later block, attributes and all. Every link to an
   * item repeats its slug, and every image its description.
   */
  private static final long MAX_ATTRIBUTE_GROWTH = 16;

  private final RichText source;
  private final MarkupVisitor visitor;
  private final Map<String, ContentItem> items = new HashMap<>();
  private final BitSet openAtDepth = new BitSet();
  private long attributeAllowance;

  private MarkupWalker(RichText source, List<ContentItem> fetched, MarkupVisitor visitor) {
    this.source = source;
    this.visitor = visitor;
    this.attributeAllowance = MAX_ATTRIBUTE_GROWTH * source.html().length();
    fetched.forEach(item -> items.put(item.system().codename(), item));
    source.items().forEach(item -> items.put(item.system().codename(), item));
  }

  /** Walks the source, in which the fetched items stand for those that it lacks. */
  static void walk(RichText source, List<ContentItem> fetched, MarkupVisitor visitor) {
    MarkupWalker walker = new MarkupWalker(source, fetched, visitor);
    for (Node node : Markup.parse(source.html())) {
      NodeTraversor.filter(walker, node);
    }
  }

  @Override
  public FilterResult head(Node node, int depth) {
    if (node instanceof Element element && SafeHtml.allowsContentOf(element.normalName())) {
      openAtDepth.set(depth, affordsAttributesOf(element) && open(element));
      return FilterResult.CONTINUE;
    }
    if (node instanceof TextNode text) {
      visitor.text(text.getWholeText());
    }
    return FilterResult.SKIP_ENTIRELY;
  }

  @Override
  public FilterResult tail(Node node, int depth) {
    if (node instanceof Element && openAtDepth.get(depth)) {
      visitor.close();
    }
    return FilterResult.CONTINUE;
  }

  private boolean open(Element element) {
    switch (element.normalName()) {
      case "a" -> {
        if (!element.hasAttr("href") && !element.hasAttr("data-item-id")) {
          return visitor.open(element);
        }
        LinkTarget target = target(element);
        return target != null && visitor.openLink(element, target);
      }
      case "img" -> image(element);
      case "object" -> embed(element);
      default -> {
        return SafeHtml.allowsTag(element.normalName()) && visitor.open(element);
      }
    }
    return false;
  }

  private @Nullable LinkTarget target(Element link) {
    String itemId = Markup.attribute(link, "data-item-id");
    if (!itemId.isEmpty()) {
      RichText.Link item = source.links().get(itemId);
      attributeAllowance -= item == null ? 0 : item.urlSlug().length();
      return item != null ? new LinkTarget.Item(item) : new LinkTarget.MissingItem(itemId);
    }
    String url = Markup.attribute(link, "href");
    if (!SafeHtml.allowsUrl(url)) {
      return null;
    }
    String assetId = Markup.attribute(link, "data-asset-id");
    return assetId.isEmpty()
        ? new LinkTarget.Web(url)
        : new LinkTarget.Asset(assetId, assetUrl(url));
  }

  private void image(Element img) {
    String id =
        Markup.attribute(img, img.hasAttr("data-image-id") ? "data-image-id" : "data-asset-id");
    String src = Markup.attribute(img, "src");
    String url = id.isEmpty() ? src : assetUrl(src);
    RichText.Image listed = source.images().get(id);
    RichText.Image image =
        listed == null
            ? new RichText.Image(
                id, Markup.attribute(img, "alt"), url, OptionalInt.empty(), OptionalInt.empty())
            : new RichText.Image(
                id,
                listed.description(),
                url.isEmpty() ? listed.url() : url,
                listed.width(),
                listed.height());
    attributeAllowance -= image.description().length();
    if (SafeHtml.allowsUrl(image.url())) {
      visitor.image(img, image);
    }
  }

  private void embed(Element object) {
    String codename = Markup.attribute(object, "data-codename");
    String rel = Markup.attribute(object, "data-rel");
    String dataType = rel.isEmpty() ? "item" : rel;
    ContentItem item = items.get(codename);
    if (item != null) {
      visitor.item(item, dataType);
    } else if (!codename.isEmpty()) {
      visitor.missingItem(codename, dataType);
    }
  }

  private String assetUrl(String url) {
    return source.assetDomain().map(domain -> AssetUrls.onDomain(domain, url)).orElse(url);
  }

  private boolean affordsAttributesOf(Element element) {
    if (element.attributesSize() == 0) {
      return true;
    }
    if (attributeAllowance > 0) {
      for (Attribute attribute : element.attributes()) {
        attributeAllowance -= attribute.getKey().length() + attribute.getValue().length();
      }
    }
    return attributeAllowance > 0;
  }
}
