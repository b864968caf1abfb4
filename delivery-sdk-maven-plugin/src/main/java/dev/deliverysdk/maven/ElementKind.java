package dev.deliverysdk.maven;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import dev.deliverysdk.content.Asset;
import dev.deliverysdk.content.Element;
import dev.deliverysdk.content.LinkedItems;
import dev.deliverysdk.content.Option;
import dev.deliverysdk.content.RichText;
import dev.deliverysdk.content.Term;
import dev.deliverysdk.query.CustomField;
import dev.deliverysdk.query.Field;
import dev.deliverysdk.query.ListField;
import dev.deliverysdk.query.ScalarField;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How a kind of element appears in a record. Options and terms are values and not enums, and links
 * are lists, so that nothing an editor adds or links later can fail to fit.
 *
 * @param fieldFactory the method of {@link Field} that makes its filter field
 */
record ElementKind(TypeName valueType, TypeName fieldType, String fieldFactory) {
  static final String LINKED_ITEMS = "modular_content";

  private static final TypeName TEXT = ClassName.get(String.class);
  private static final TypeName TEXT_FIELD =
      ParameterizedTypeName.get(ScalarField.class, String.class);
  private static final TypeName LIST_FIELD = ClassName.get(ListField.class);

  /** The component for a kind that is newer than this plugin, which has no filter field. */
  static final TypeName UNKNOWN = nullable(Element.class);

  static boolean isKnown(String type) {
    return of(type, ClassName.OBJECT, Instant.class).isPresent();
  }

  static Optional<ElementKind> of(String type, ClassName linkTarget, Class<?> dateType) {
    return Optional.ofNullable(
        switch (type) {
          case "text" -> new ElementKind(TEXT, TEXT_FIELD, "text");
          case "url_slug" -> new ElementKind(TEXT, TEXT_FIELD, "urlSlug");
          case "custom" -> new ElementKind(TEXT, ClassName.get(CustomField.class), "custom");
          case "rich_text" ->
              new ElementKind(ClassName.get(RichText.class), TEXT_FIELD, "richText");
          case "number" -> scalar(BigDecimal.class, Number.class, "number");
          case "date_time" -> scalar(dateType, Instant.class, "dateTime");
          case "multiple_choice" ->
              new ElementKind(list(Option.class), LIST_FIELD, "multipleChoice");
          case "taxonomy" -> new ElementKind(list(Term.class), LIST_FIELD, "taxonomy");
          case "asset" -> new ElementKind(list(Asset.class), ClassName.get(Field.class), "asset");
          case LINKED_ITEMS ->
              new ElementKind(
                  ParameterizedTypeName.get(ClassName.get(LinkedItems.class), linkTarget),
                  LIST_FIELD,
                  "linkedItems");
          default -> null;
        });
  }

  private static ElementKind scalar(Class<?> value, Class<?> operand, String fieldFactory) {
    return new ElementKind(
        nullable(value), ParameterizedTypeName.get(ScalarField.class, operand), fieldFactory);
  }

  private static TypeName list(Class<?> value) {
    return ParameterizedTypeName.get(List.class, value);
  }

  private static TypeName nullable(Class<?> value) {
    return ClassName.get(value).annotated(AnnotationSpec.builder(Nullable.class).build());
  }
}
