package dev.deliverysdk.richtext;

import dev.deliverysdk.content.ContentItem;
import dev.deliverysdk.content.Element;
import dev.deliverysdk.content.RichText;
import dev.deliverysdk.internal.mapping.Model;
import dev.deliverysdk.preview.EditLinks;
import dev.deliverysdk.richtext.Hooks.ItemHook;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Turns rich text into HTML that is safe to put in a page. Immutable and thread-safe: build one and
 * share it.
 *
 * <pre>{@code
 * RichTextRenderer renderer = RichTextRenderer.builder()
 *     .link(link -> "/articles/" + link.urlSlug())
 *     .item("quote", (item, nested) -> "<aside>" + nested.render(item.richText("text")) + "</aside>")
 *     .build();
 * String html = renderer.render(article.body());
 * }</pre>
 *
 * <p>What no hook touches comes out as it went in, except for tags, attributes and URLs that could
 * run a script. A URL from a hook is checked and escaped. HTML from a hook is trusted, so escape
 * content in it with {@link Html}. Hooks run on the calling thread, in document order, and what
 * they throw reaches the caller, except for a {@code DeliveryMappingException} in an item's hook.
 *
 * <p>An embedded item is left out if it has no hook, does not fit its model or what its hook reads,
 * is inside itself, is more than 32 items deep, or is a repeat on a page that is past 10,000
 * embedded items or 5,000,000 characters. A renderer warns of each once per content type, on the
 * logger {@code dev.deliverysdk.richtext}.
 */
public final class RichTextRenderer {
  private static final ItemHook<ContentItem> WORDS =
      new ItemHook<>(Function.identity(), RichTextRenderer::wordsOf);

  private final Hooks hooks;
  private final Warnings warnings;
  private final EditLinks editLinks;

  /** Whether the HTML is only a step towards plain text. */
  private final boolean wordsOnly;

  /** Set in the renderer that a hook is given, which may be used on another thread. */
  private final @Nullable RenderScope scope;

  private RichTextRenderer(
      Hooks hooks,
      Warnings warnings,
      EditLinks editLinks,
      boolean wordsOnly,
      @Nullable RenderScope scope) {
    this.hooks = hooks;
    this.warnings = warnings;
    this.editLinks = editLinks;
    this.wordsOnly = wordsOnly;
    this.scope = scope;
  }

  /** Starts a renderer with no hooks. */
  public static Builder builder() {
    return new Builder();
  }

  /** Renders HTML. An empty element stays one empty paragraph; see {@link RichText#isEmpty()}. */
  public String render(RichText text) {
    RenderScope current = scope != null ? scope : RenderScope.current();
    current.charge(text.html());
    Function<RichText, List<ContentItem>> fetch = hooks.fetchMissingItems();
    List<ContentItem> fetched =
        fetch == null || text.items().missing().isEmpty() ? List.of() : current.once(fetch, text);
    HtmlBuilder html = new HtmlBuilder(text.html().length());
    MarkupWalker.walk(text, fetched, new HtmlVisitor(this, current, html));
    return html.toString();
  }

  /**
   * The words, not escaped, with those of embedded items. An item gives the words of its hook's
   * HTML or, if it has no hook, those of its text and rich text elements. {@link
   * RichTextDocument#plainText()} gives only the element's own words.
   */
  public String plainText(RichText text) {
    String html = new RichTextRenderer(hooks, warnings, EditLinks.none(), true, scope).render(text);
    return RichTextDocument.parse(RichText.of(html)).plainText();
  }

  /**
   * The same renderer, but it puts each embedded item and component into a {@code div} that has its
   * {@link EditLinks#item attributes}. It is cheap to call for each request, and {@link
   * EditLinks#none()} adds nothing.
   */
  public RichTextRenderer withEditLinks(EditLinks links) {
    return new RichTextRenderer(hooks, warnings, Objects.requireNonNull(links), wordsOnly, scope);
  }

  /** The links given to {@link #withEditLinks}, with which a hook can mark an item's elements. */
  public EditLinks editLinks() {
    return editLinks;
  }

  Hooks hooks() {
    return hooks;
  }

  @Nullable ItemHook<?> hookFor(ContentItem item) {
    ItemHook<?> hook = hooks.forItem(item);
    return hook == null && wordsOnly ? WORDS : hook;
  }

  Warnings warnings() {
    return warnings;
  }

  boolean wordsOnly() {
    return wordsOnly;
  }

  RichTextRenderer within(RenderScope inner) {
    return new RichTextRenderer(hooks, warnings, editLinks, wordsOnly, inner);
  }

  private static String wordsOf(ContentItem item, RichTextRenderer renderer) {
    StringBuilder html = new StringBuilder();
    for (Element element : item.elements().values()) {
      if (element instanceof Element.TextElement text) {
        html.append("<p>").append(Html.escape(text.value())).append("</p>");
      } else if (element instanceof Element.RichTextElement text) {
        html.append(renderer.render(text.value())).append("<br>");
      }
    }
    return html.toString();
  }

  /**
   * Collects hooks. A later hook replaces an earlier one for the same thing, except that those for
   * a tag add up. Not thread-safe.
   */
  public static final class Builder {
    private final Map<String, Function<RichText.Link, @Nullable String>> links = new HashMap<>();
    private final Map<String, ItemHook<?>> items = new HashMap<>();
    private @Nullable Function<RichText.Link, @Nullable String> otherLinks;
    private Function<String, @Nullable String> brokenLink = id -> null;
    private @Nullable ItemHook<?> otherItems;
    private @Nullable Function<RichText, List<ContentItem>> fetchMissingItems;
    private @Nullable Function<String, String> missingItem;
    private Function<RichText.Image, String> imageUrl = RichText.Image::url;
    private @Nullable Function<RichText.Image, String> image;
    private final Map<String, Consumer<HtmlTag>> tags = new HashMap<>();
    private boolean headingAnchors;

    private Builder() {}

    /**
     * Gives the URL of a link to an item. A null, blank or unsafe URL makes it a broken link. So
     * does the lack of a hook, and then a warning is logged.
     */
    public Builder link(Function<RichText.Link, @Nullable String> url) {
      this.otherLinks = Objects.requireNonNull(url);
      return this;
    }

    /** Like {@link #link(Function)}, and in its place for items of one content type. */
    public Builder link(String type, Function<RichText.Link, @Nullable String> url) {
      links.put(type, Objects.requireNonNull(url));
      return this;
    }

    /**
     * Gives the URL, from the item's ID, of a link whose target is unpublished, deleted or
     * untranslated, or got no URL from {@link #link}. Without a hook, or for null, the link is
     * removed and its words stay.
     */
    public Builder brokenLink(Function<String, @Nullable String> url) {
      this.brokenLink = Objects.requireNonNull(url);
      return this;
    }

    /**
     * Gives the HTML of embedded items and components of a content type. The hook also gets a
     * renderer, for the item's own rich text.
     */
    public Builder item(String type, BiFunction<ContentItem, RichTextRenderer, String> html) {
      items.put(type, untyped(html));
      return this;
    }

    /**
     * Like {@link #item(String, BiFunction)}, for the content types of a record or of a sealed
     * interface of records. The client need not have the model registered.
     *
     * @throws IllegalArgumentException if the class is neither
     */
    public <T> Builder item(Class<T> model, BiFunction<? super T, RichTextRenderer, String> html) {
      Set<String> types = Model.of(model).contentTypes();
      if (types.isEmpty()) {
        throw new IllegalArgumentException(
            model.getName()
                + " names no content type. Use a record, a sealed interface of records, or otherItems().");
      }
      ItemHook<T> hook = new ItemHook<>(item -> item.as(model), Objects.requireNonNull(html));
      types.forEach(type -> items.put(type, hook));
      return this;
    }

    /** Gives the HTML of embedded items and components whose type has no hook of its own. */
    public Builder otherItems(BiFunction<ContentItem, RichTextRenderer, String> html) {
      this.otherItems = untyped(html);
      return this;
    }

    /**
     * Fetches, by their codenames, the embedded items that the response lacks. Editors can nest
     * items deeper than any query's depth, and a feed has no linked items at all. The hook is
     * called once for each rich text that lacks some, and returns those that exist.
     */
    public Builder fetchMissingItems(Function<List<String>, List<ContentItem>> fetch) {
      Objects.requireNonNull(fetch);
      this.fetchMissingItems = text -> fetch.apply(text.items().missing());
      return this;
    }

    /**
     * Gives the HTML, from its codename, of an embedded item that the response lacks. Without a
     * hook it is left out, and a warning is logged.
     */
    public Builder missingItem(Function<String, String> html) {
      this.missingItem = Objects.requireNonNull(html);
      return this;
    }

    /** Gives the URL of an inline image. A blank or unsafe one removes the image. */
    public Builder imageUrl(Function<RichText.Image, String> url) {
      this.imageUrl = Objects.requireNonNull(url);
      return this;
    }

    /**
     * Gives the HTML that replaces an {@code img} tag, inside its {@code figure}. It runs after
     * {@link #imageUrl}, and sees that URL.
     */
    public Builder image(Function<RichText.Image, String> html) {
      this.image = Objects.requireNonNull(html);
      return this;
    }

    /**
     * Changes each tag of a name, such as {@code a} or {@code table}, just before it is written.
     * The HTML that other hooks return is not looked into.
     *
     * @throws IllegalArgumentException if rich text may not have such a tag
     */
    public Builder tag(String name, Consumer<HtmlTag> change) {
      tags.merge(HtmlTag.allowedName(name), change, Consumer::andThen);
      return this;
    }

    /**
     * Gives each heading an {@code id} made of its words, such as {@code dark-roasts}, which a
     * {@link #tag} hook can read or change. A repeat gets a number, so each is unique in a text and
     * the items that it embeds.
     */
    public Builder headingAnchors() {
      this.headingAnchors = true;
      return this;
    }

    /** Builds a renderer, which later changes to this builder do not affect. */
    public RichTextRenderer build() {
      Hooks hooks =
          new Hooks(
              Map.copyOf(links),
              otherLinks,
              brokenLink,
              Map.copyOf(items),
              otherItems,
              fetchMissingItems,
              missingItem,
              imageUrl,
              image,
              Map.copyOf(tags),
              headingAnchors);
      return new RichTextRenderer(hooks, new Warnings(), EditLinks.none(), false, null);
    }

    private static ItemHook<ContentItem> untyped(
        BiFunction<ContentItem, RichTextRenderer, String> html) {
      return new ItemHook<>(Function.identity(), Objects.requireNonNull(html));
    }
  }
}
