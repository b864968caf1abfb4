package dev.deliverysdk.preview;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deliverysdk.content.ItemSystem;
import java.net.URLEncoder;
import java.util.Locale;
import org.jsoup.nodes.Entities;

/**
 * Leads editors from a preview page to the place in the CMS where they can change it: with the
 * attributes that the vendor's Smart Link script turns into buttons, or with a plain URL. Immutable
 * and thread-safe.
 *
 * <pre>{@code
 * EditLinks edit = client.isPreview() ? EditLinks.of(environmentId) : EditLinks.none();
 * String html = "<article" + edit.item(article.system()) + ">";
 * }</pre>
 *
 * <p>Attributes are escaped, and each starts with a space. {@link #none()} gives only empty
 * strings, so one template serves editors and visitors.
 */
public final class EditLinks {
  private static final EditLinks NONE = new EditLinks("");

  private final String environmentId;

  private EditLinks(String environmentId) {
    this.environmentId = environmentId;
  }

  /**
   * The links of an environment, for its editors.
   *
   * @throws IllegalArgumentException if the ID is not a GUID
   */
  public static EditLinks of(String environmentId) {
    String id = environmentId.strip().toLowerCase(Locale.ROOT);
    // The value is not echoed, as it may be a key pasted in the wrong place.
    if (!id.matches("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}")) {
      throw new IllegalArgumentException(
          "The environment ID must be a GUID, such as 11111111-2222-3333-4444-555555555555.");
    }
    return new EditLinks(id);
  }

  /** No links, for visitors. */
  public static EditLinks none() {
    return NONE;
  }

  /** Whether these are an editor's links, and not {@link #none()}. */
  public boolean isEnabled() {
    return !environmentId.isEmpty();
  }

  /** The environment's ID, which is empty for {@link #none()}. */
  public String environmentId() {
    return environmentId;
  }

  /**
   * The value itself, or an empty string for {@link #none()}. It is for templates that name the
   * attribute themselves: Thymeleaf's {@code th:attr} leaves out one that is empty.
   */
  public String ifEnabled(String value) {
    return isEnabled() ? value : "";
  }

  /** The attributes of the page's {@code body}, for a language's codename. */
  public String page(String language) {
    return attribute("environment-id", environmentId) + attribute("language-codename", language);
  }

  /**
   * The attributes of the container of an item or a component. An item's name its language, which
   * after a fallback is not the page's.
   */
  public String item(ItemSystem item) {
    return item.isComponent()
        ? attribute("component-id", item.id())
        : attribute("item-id", item.id()) + attribute("language-codename", item.language());
  }

  /** The attribute of an element's container, which belongs inside that of its item. */
  public String element(String codename) {
    return attribute("element-codename", codename);
  }

  /**
   * The URL at which an item is edited. It is empty for a component, which has none: link to the
   * outermost rich text element that holds it.
   */
  public String url(ItemSystem item) {
    return isEnabled() && !item.isComponent()
        ? "https://app.kontent.ai/goto/edit-item/project/%s/variant-codename/%s/item/%s"
            .formatted(environmentId, segment(item.language()), segment(item.id()))
        : "";
  }

  /** Like {@link #url(ItemSystem)}, and opens the item at one of its elements. */
  public String url(ItemSystem item, String element) {
    String url = url(item);
    return url.isEmpty() ? "" : url + "/element/" + segment(element);
  }

  private String attribute(String name, String value) {
    return ifEnabled(" data-kontent-" + name + "=\"" + Entities.escape(value) + "\"");
  }

  private static String segment(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }
}
