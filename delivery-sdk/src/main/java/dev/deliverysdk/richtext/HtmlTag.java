package dev.deliverysdk.richtext;

import java.util.Locale;
import org.jsoup.nodes.Element;
import org.jspecify.annotations.Nullable;

/**
 * A tag that is about to be written, for a hook to change. Values are plain text, which is escaped
 * when it is written, so no content can make the result unsafe. Use it only while the hook runs.
 */
public final class HtmlTag {
  private final Element element;
  private @Nullable HtmlTag wrapper;

  HtmlTag(Element element) {
    this.element = element;
  }

  /** The name in lower case, such as {@code h2}. */
  public String name() {
    return element.normalName();
  }

  /** The words inside the tag. */
  public String text() {
    return Markup.text(element.text());
  }

  /**
   * An attribute's value, which is empty if there is none. The {@code href} of a link and the
   * {@code src} of an image are those that will be written.
   */
  public String attribute(String name) {
    return Markup.attribute(element, name);
  }

  /**
   * Sets an attribute.
   *
   * @throws IllegalArgumentException if the attribute could run a script or holds a URL
   */
  public HtmlTag setAttribute(String name, String value) {
    String normalName = name.toLowerCase(Locale.ROOT);
    if (!SafeHtml.allowsAttribute(normalName)) {
      throw new IllegalArgumentException(
          "The attribute \"%s\" is not known to be harmless. Use a class or a data- attribute, or for a URL link() or imageUrl()."
              .formatted(name));
    }
    element.attr(normalName, Html.escape(value));
    return this;
  }

  /** Adds a class to those that the tag has. */
  public HtmlTag addClass(String name) {
    return addWord("class", name);
  }

  /** Adds a link type, such as {@code nofollow}, to those that the tag has. */
  public HtmlTag addRel(String type) {
    return addWord("rel", type);
  }

  /**
   * Puts a new tag round this one and any wrapper that it has, and returns the new one.
   *
   * @throws IllegalArgumentException if rich text may not have such a tag, or it can hold nothing
   */
  public HtmlTag wrap(String name) {
    if (wrapper != null) {
      return wrapper.wrap(name);
    }
    Element outer = new Element(allowedName(name));
    if (outer.tag().isEmpty()) {
      throw new IllegalArgumentException("The tag \"" + name + "\" can hold nothing.");
    }
    wrapper = new HtmlTag(outer);
    return wrapper;
  }

  Element element() {
    return element;
  }

  @Nullable HtmlTag wrapper() {
    return wrapper;
  }

  static String allowedName(String name) {
    String normalName = name.toLowerCase(Locale.ROOT);
    if (!SafeHtml.allowsTag(normalName)) {
      throw new IllegalArgumentException(
          "Rich text has no tag \"" + name + "\". Give the name of one, such as \"a\" or \"div\".");
    }
    return normalName;
  }

  private HtmlTag addWord(String attribute, String word) {
    String words = attribute(attribute);
    boolean present = (" " + words + " ").contains(" " + word + " ");
    return present ? this : setAttribute(attribute, (words + " " + word).strip());
  }
}
