package dev.deliverysdk.internal.mapping;

import dev.deliverysdk.DeliveryMappingException;
import dev.deliverysdk.content.Element;
import dev.deliverysdk.content.ItemSystem;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns an element into what a property of a model holds. */
interface Conversion {
  /** Returns null if the element is empty. */
  @Nullable Object convert(Element element, Site site);

  /** Where a conversion happens, for links and for messages. */
  record Site(ModelField field, ItemSystem item, Binder binder) {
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

    /** The error for a value that would be wrong. */
    DeliveryMappingException misfit(String problem) {
      return new DeliveryMappingException(explain(problem), null);
    }

    String explain(String problem) {
      return "Cannot map " + field + ": " + element() + " " + problem;
    }

    /**
     * Reports content that the model has no place for. The site should stay up, so this logs once
     * for each subject, unless models are strict.
     */
    void reportDrift(String subject, String problem) {
      if (binder.mapping().isStrict()) {
        throw misfit(problem);
      }
      log(subject, problem);
    }

    void log(String subject, String problem) {
      binder.mapping().logOnce(field, subject, () -> element() + " " + problem);
    }

    /** Reports the values that a declaration of a single one has no place for. */
    void expectOne(List<?> values) {
      if (values.size() > 1) {
        reportDrift(
            "several values",
            "has several values, and only the first is kept. Declare it as a List.");
      }
    }

    private String element() {
      return "element \"" + field.codename() + "\" of item \"" + item.codename() + "\"";
    }
  }
}
