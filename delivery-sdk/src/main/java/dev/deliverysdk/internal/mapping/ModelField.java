package dev.deliverysdk.internal.mapping;

import dev.deliverysdk.content.Codename;
import dev.deliverysdk.content.Element;
import dev.deliverysdk.content.ItemSystem;
import dev.deliverysdk.content.LinkedItems;
import dev.deliverysdk.content.RichText;
import dev.deliverysdk.internal.mapping.Declaration.Shape;
import dev.deliverysdk.internal.mapping.Property.WhenEmpty;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** One property of a model, and how it gets its value from its element. */
final class ModelField {
  private static final Map<Class<?>, Object> EMPTY_VALUES =
      Map.of(String.class, "", RichText.class, RichText.of(""));
  private static final String ABSENT =
      "is absent. Check its codename, and name it with @Codename if it differs.";

  private final Property property;
  private final String codename;
  private final int slot;
  private final Declaration declaration;
  private final Conversion conversion;
  private final @Nullable Object whenEmpty;

  ModelField(Property property, ToIntFunction<String> slotOfCodename) {
    this.property = property;
    // The parser interns keys too, so look-ups end at the identity check.
    this.codename =
        property
            .nameFrom(Codename.class, Codename::value)
            .orElseGet(() -> Codenames.snakeCase(property.name()))
            .intern();
    this.slot = slotOfCodename.applyAsInt(codename);
    this.declaration = Declaration.of(property);
    Conversion found =
        declaration.isLink()
            ? new LinkConversion(property, declaration)
            : Conversions.to(declaration);
    if (found == null) {
      throw new IllegalArgumentException(
          property
              + " is declared as "
              + property.type().getTypeName()
              + ", which no element can fill. Use String, a number or time type, RichText, Asset, Term, Option,"
              + " an enum, a model or Element, alone or in an Optional or a List."
              + (property.owner().isRecord()
                  ? ""
                  : " If it is no element, make its field transient."));
    }
    this.conversion = found;
    this.whenEmpty = emptyValue(property.whenEmpty(), declaration);
  }

  @Nullable Object valueFrom(@Nullable Element[] elements, ItemSystem item, Binder binder) {
    Element element = elements[slot];
    Conversion.Site site = new Conversion.Site(this, item, binder);
    Object value = element == null ? null : conversion.convert(element, site);
    if (value != null && !isBlankText(value)) {
      return declaration.shape() == Shape.OPTIONAL ? Optional.of(value) : value;
    }
    boolean unexpectedlyAbsent = element == null && !binder.projection().removes(codename);
    if (whenEmpty == null && property.refusesNull()) {
      throw site.misfit(
          unexpectedlyAbsent
              ? ABSENT
              : (element == null ? "is not among the query's elements" : "is empty")
                  + ". Declare it with a type that can be empty: an Optional, or a nullable one.");
    }
    if (unexpectedlyAbsent) {
      site.reportDrift("no element", ABSENT);
    }
    return whenEmpty;
  }

  /**
   * Rich text with nothing to show is kept as it is, unless the field has another way to say so.
   */
  private boolean isBlankText(Object value) {
    return value instanceof RichText text && !(whenEmpty instanceof RichText) && text.isEmpty();
  }

  boolean isLink() {
    return conversion instanceof LinkConversion;
  }

  String codename() {
    return codename;
  }

  @Override
  public String toString() {
    return property.toString();
  }

  private static @Nullable Object emptyValue(WhenEmpty asked, Declaration declaration) {
    if (asked == WhenEmpty.DEFAULT) {
      return ModelClass.DEFAULT;
    }
    return switch (declaration.shape()) {
      case OPTIONAL -> Optional.empty();
      case LIST -> declaration.isLink() ? LinkedItems.empty() : List.of();
      case SET -> Set.of();
      case SINGLE -> asked == WhenEmpty.NULL ? null : EMPTY_VALUES.get(declaration.valueType());
    };
  }
}
