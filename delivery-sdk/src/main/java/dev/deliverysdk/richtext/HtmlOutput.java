package dev.deliverysdk.richtext;

import dev.deliverysdk.DeliveryMappingException;
import dev.deliverysdk.content.ContentItem;
import dev.deliverysdk.content.RichText;
import dev.deliverysdk.richtext.Hooks.ItemHook;
import java.util.function.Function;
import org.jsoup.nodes.Element;
import org.jspecify.annotations.Nullable;

/** Renders one rich text value: asks the hooks about placeholders, and prints the rest. */
final class HtmlOutput implements Output {
  private final RichTextRenderer renderer;
  private final Hooks hooks;
  private final Warnings warnings;
  private final Nesting nesting;
  private final HtmlBuilder html;

  HtmlOutput(RichTextRenderer renderer, Nesting nesting, HtmlBuilder html) {
    this.renderer = renderer;
    this.hooks = renderer.hooks();
    this.warnings = renderer.warnings();
    this.nesting = nesting;
    this.html = html;
  }

  @Override
  public void text(String spelling) {
    html.text(spelling);
  }

  @Override
  public boolean open(Element element) {
    html.startTag(element);
    return !element.tag().isEmpty();
  }

  @Override
  public boolean openLink(Element link, Target target) {
    String url = url(target);
    if (url != null) {
      html.startTag(link, "href", url);
    }
    return url != null;
  }

  @Override
  public void close(Element element) {
    html.endTag(element);
  }

  @Override
  public void image(Element img, RichText.Image image) {
    String url = usable(hooks.imageUrl().apply(image));
    if (url == null) {
      return;
    }
    Function<RichText.Image, String> hook = hooks.image();
    if (hook == null) {
      html.startTag(img, "src", url);
    } else {
      html.trusted(
          hook.apply(
              new RichText.Image(
                  image.id(), image.description(), url, image.width(), image.height())));
    }
  }

  @Override
  public void item(ContentItem item) {
    ItemHook<?> hook = hooks.forItem(item);
    if (hook == null) {
      warnings.leftOut(item.system(), "its type has no hook. Add one with item() or otherItems().");
      return;
    }
    String refusal = nesting.refusal(item.system());
    if (refusal != null) {
      warnings.leftOut(item.system(), refusal);
      return;
    }
    try {
      html.trusted(nesting.embed(item, hook, renderer));
    } catch (DeliveryMappingException e) {
      // An editor can cause this, as by emptying a number, so it costs the item and not the page.
      warnings.misfit(item.system(), e);
    }
  }

  @Override
  public void missingItem(String codename) {
    Function<String, String> hook = hooks.missingItem();
    if (hook == null) {
      warnings.missing(codename);
    } else {
      html.trusted(hook.apply(codename));
    }
  }

  /** The link's URL, or null if only its words are to stay. */
  private @Nullable String url(Target target) {
    if (target instanceof Target.Web web) {
      return web.url();
    }
    if (target instanceof Target.Asset asset) {
      return asset.url();
    }
    if (target instanceof Target.Item item) {
      return itemUrl(item.link());
    }
    return usable(hooks.brokenLink().apply(((Target.MissingItem) target).id()));
  }

  private @Nullable String itemUrl(RichText.Link link) {
    Function<RichText.Link, @Nullable String> hook = hooks.forLink(link);
    if (hook == null) {
      warnings.noLinkHook(link.type());
    }
    String url = hook == null ? null : usable(hook.apply(link));
    return url != null ? url : usable(hooks.brokenLink().apply(link.id()));
  }

  private static @Nullable String usable(@Nullable String url) {
    return url != null && !url.isBlank() && Safety.allowsUrl(url) ? url : null;
  }
}
