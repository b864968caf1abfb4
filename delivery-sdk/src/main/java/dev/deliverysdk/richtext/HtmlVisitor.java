package dev.deliverysdk.richtext;

import dev.deliverysdk.DeliveryMappingException;
import dev.deliverysdk.content.ContentItem;
import dev.deliverysdk.content.RichText;
import dev.deliverysdk.richtext.Hooks.ItemHook;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jsoup.nodes.Element;
import org.jspecify.annotations.Nullable;

/** Renders one rich text value: asks the hooks about placeholders and tags, and prints the rest. */
final class HtmlVisitor implements MarkupVisitor {
  private static final Set<String> HEADINGS = Set.of("h1", "h2", "h3", "h4", "h5", "h6");

  private final RichTextRenderer renderer;
  private final Hooks hooks;
  private final Warnings warnings;
  private final RenderScope scope;
  private final HtmlBuilder html;
  private final Deque<HtmlTag> openTags = new ArrayDeque<>();

  HtmlVisitor(RichTextRenderer renderer, RenderScope scope, HtmlBuilder html) {
    this.renderer = renderer;
    this.hooks = renderer.hooks();
    this.warnings = renderer.warnings();
    this.scope = scope;
    this.html = html;
  }

  @Override
  public void text(String spelling) {
    html.text(spelling);
  }

  @Override
  public boolean open(Element element) {
    start(element, null);
    return true;
  }

  @Override
  public boolean openLink(Element link, LinkTarget target) {
    String url = url(target);
    if (url != null) {
      Markup.setUrl(link, "href", url);
      start(link, "href");
    }
    return url != null;
  }

  @Override
  public void close() {
    html.end(openTags.pop());
  }

  @Override
  public void image(Element img, RichText.Image image) {
    String url = usable(hooks.imageUrl().apply(image));
    if (url == null) {
      return;
    }
    Function<RichText.Image, String> hook = hooks.image();
    if (hook == null) {
      Markup.setUrl(img, "src", url);
      start(img, "src");
      close();
    } else {
      html.trusted(
          hook.apply(
              new RichText.Image(
                  image.id(), image.description(), url, image.width(), image.height())));
    }
  }

  @Override
  public void item(ContentItem item, String dataType) {
    ItemHook<?> hook = renderer.hookFor(item);
    if (hook == null) {
      warnings.leftOut(item.system(), "its type has no hook. Add one with item() or otherItems().");
      return;
    }
    String refusal = scope.refusal(item.system());
    if (refusal != null) {
      warnings.leftOut(item.system(), refusal);
      return;
    }
    try {
      String shown = scope.embed(item, hook, renderer);
      String editLink = shown.isBlank() ? "" : renderer.editLinks().item(item.system());
      html.trusted(editLink.isEmpty() ? shown : "<div" + editLink + ">" + shown + "</div>");
    } catch (DeliveryMappingException e) {
      // An editor can cause this, as by emptying a number, so it costs the item and not the page.
      warnings.misfit(item.system(), e);
    }
  }

  @Override
  public void missingItem(String codename, String dataType) {
    Function<String, String> hook = hooks.missingItem();
    if (hook == null) {
      warnings.missing(codename);
    } else {
      html.trusted(hook.apply(codename));
    }
  }

  private void start(Element element, @Nullable String urlAttribute) {
    HtmlTag tag = new HtmlTag(element);
    if (hooks.headingAnchors() && HEADINGS.contains(tag.name())) {
      String id = tag.attribute("id");
      tag.setAttribute("id", scope.headingIds().next(id.isEmpty() ? tag.text() : id));
    }
    Consumer<HtmlTag> hook = hooks.tagsByName().get(tag.name());
    if (hook != null) {
      hook.accept(tag);
    }
    html.start(tag, urlAttribute);
    openTags.push(tag);
  }

  /** The link's URL, or null if only its words are to stay. */
  private @Nullable String url(LinkTarget target) {
    if (target instanceof LinkTarget.Web web) {
      return web.url();
    }
    if (target instanceof LinkTarget.Asset asset) {
      return asset.url();
    }
    if (target instanceof LinkTarget.Item item) {
      return itemUrl(item.link());
    }
    return usable(hooks.brokenLink().apply(((LinkTarget.MissingItem) target).id()));
  }

  private @Nullable String itemUrl(RichText.Link link) {
    Function<RichText.Link, @Nullable String> hook = hooks.forLink(link);
    if (hook == null && !renderer.wordsOnly()) {
      warnings.noLinkHook(link.type());
    }
    String url = hook == null ? null : usable(hook.apply(link));
    return url != null ? url : usable(hooks.brokenLink().apply(link.id()));
  }

  private static @Nullable String usable(@Nullable String url) {
    return url != null && !url.isBlank() && SafeHtml.allowsUrl(url) ? url : null;
  }
}
