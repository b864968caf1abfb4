package dev.deliverysdk.content;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.deliverysdk.DeliveryMappingException;
import dev.deliverysdk.content.Element.AssetElement;
import dev.deliverysdk.content.Element.CustomElement;
import dev.deliverysdk.content.Element.DateTimeElement;
import dev.deliverysdk.content.Element.LinkedItemsElement;
import dev.deliverysdk.content.Element.MultipleChoiceElement;
import dev.deliverysdk.content.Element.NumberElement;
import dev.deliverysdk.content.Element.RichTextElement;
import dev.deliverysdk.content.Element.TaxonomyElement;
import dev.deliverysdk.content.Element.TextElement;
import dev.deliverysdk.content.Element.UrlSlugElement;
import java.io.Serializable;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * An item of any type, with no model. Immutable and thread-safe.
 *
 * <p>The methods that take an element's codename give an empty value if the item has no such
 * element, and throw {@link DeliveryMappingException} if it is of another kind.
 */
public interface ContentItem extends Serializable {
  /** The item's ID, codename, type and so on. */
  @JsonProperty
  ItemSystem system();

  /** The elements by codename, in the order received. */
  @JsonProperty
  Map<String, Element> elements();

  /**
   * Maps this item to a model: a record or other class, an interface of models, or {@code Object}
   * for whichever model the client has registered for its type, and failing that the item itself.
   * An item that was serialized keeps those models, and so maps as it did before.
   *
   * @throws DeliveryMappingException if the item does not fit the model
   * @throws IllegalArgumentException if the class cannot be a model
   */
  <T> T as(Class<T> model);

  /** The value of a text, URL slug or custom element. */
  default String text(String codename) {
    Element element = elements().get(codename);
    if (element instanceof UrlSlugElement slug) {
      return slug.value();
    }
    if (element instanceof CustomElement custom) {
      return custom.value();
    }
    return element(codename, TextElement.class).map(TextElement::value).orElse("");
  }

  /** The value of a number element. */
  default Optional<BigDecimal> number(String codename) {
    return element(codename, NumberElement.class).flatMap(NumberElement::value);
  }

  /** The value of a date and time element. */
  default Optional<Instant> dateTime(String codename) {
    return element(codename, DateTimeElement.class).flatMap(DateTimeElement::value);
  }

  /** The value of a rich text element. */
  default RichText richText(String codename) {
    return element(codename, RichTextElement.class)
        .map(RichTextElement::value)
        .orElseGet(() -> RichText.of(""));
  }

  /** The value of an asset element. */
  default List<Asset> assets(String codename) {
    return element(codename, AssetElement.class).map(AssetElement::value).orElse(List.of());
  }

  /** The value of a taxonomy element. */
  default List<Term> terms(String codename) {
    return element(codename, TaxonomyElement.class).map(TaxonomyElement::value).orElse(List.of());
  }

  /** The value of a multiple choice element. */
  default List<Option> options(String codename) {
    return element(codename, MultipleChoiceElement.class)
        .map(MultipleChoiceElement::value)
        .orElse(List.of());
  }

  /** The value of a linked items or subpages element. */
  default LinkedItems<ContentItem> linkedItems(String codename) {
    return element(codename, LinkedItemsElement.class)
        .map(LinkedItemsElement::value)
        .orElse(LinkedItems.empty());
  }

  private <E extends Element> Optional<E> element(String codename, Class<E> kind) {
    Element element = elements().get(codename);
    if (element != null && !kind.isInstance(element)) {
      throw new DeliveryMappingException(
          "Element \"%s\" of item \"%s\" is %s, so it cannot be read as a %s."
              .formatted(codename, system().codename(), element.type(), kind.getSimpleName()),
          null);
    }
    return Optional.ofNullable(kind.cast(element));
  }
}
