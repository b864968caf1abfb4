package dev.deliverysdk.internal.mapping;

import dev.deliverysdk.DeliveryMappingException;
import dev.deliverysdk.content.Element;
import dev.deliverysdk.content.ItemSystem;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns an element into what a record component holds. */
interface Conversion {
  /** Returns null if the element is empty. */
  @Nullable Object convert(Element element, Site site);

  /** Where a conversion happens, for links and for messages. */
  record Site(RecordField component, ItemSystem item, Binder binder) {
    private static final Map<String, String> USUAL_DECLARATIONS =
        Map.of(
            "text", "String",
            "url_slug", "String",
            "custom", "String",
            "rich_text", "RichText",
            "number", "BigDecimal",
            "date_time", "Instant",
            "multiple_choice", "List<Option>",
            "taxonomy", "List<Term>",
            "asset", "List<Asset>",
            "modular_content", "a List of a model or of ContentItem");

    <E extends Element> E require(Class<E> kind, Element element) {
      if (!kind.isInstance(element)) {
        throw wrongKind(element);
      }
      return kind.cast(element);
    }

    DeliveryMappingException wrongKind(Element element) {
      String usual = USUAL_DECLARATIONS.getOrDefault(element.type(), "Element");
      return misfit("is " + element.type() + ". Declare it as " + usual + ".");
    }

    DeliveryMappingException misfit(String problem) {
      return component.misfit(component.describe(item) + " " + problem, null);
    }

    void reportDrift(String subject, String problem) {
      binder
          .mapping()
          .reportDrift(component, subject, () -> component.describe(item) + " " + problem);
    }
  }
}
