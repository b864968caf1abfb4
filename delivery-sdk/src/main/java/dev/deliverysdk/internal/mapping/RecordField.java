package dev.deliverysdk.internal.mapping;

import dev.deliverysdk.content.Element;
import dev.deliverysdk.content.ItemSystem;
import dev.deliverysdk.content.LinkedItems;
import dev.deliverysdk.content.RichText;
import java.lang.reflect.RecordComponent;
import java.time.DateTimeException;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One record component, and how it gets its value from its element. */
final class RecordField {
  private static final String ABSENT =
      "is absent. Check its codename, and name it with @Codename if it differs.";

  private final String name;
  private final String codename;
  private final int slot;
  private final Declaration declaration;
  private final Conversion conversion;
  private final @Nullable Object whenEmpty;

  RecordField(RecordComponent declared, String codename, int slot) {
    Class<?> owner = declared.getDeclaringRecord();
    this.name = owner.getSimpleName() + "." + declared.getName();
    this.codename = codename;
    this.slot = slot;
    this.declaration = Declaration.of(declared);
    Conversion found =
        declaration.isLink()
            ? new LinkConversion(name, declaration, owner)
            : Conversions.to(declaration);
    if (found == null) {
      throw new IllegalArgumentException(
          name
              + " is declared as "
              + declared.getGenericType().getTypeName()
              + ", which no element can fill. Use String, a number or time type, RichText, Asset, Term, Option,"
              + " an enum, a model or Element, alone or in an Optional or a List.");
    }
    this.conversion = found;
    this.whenEmpty = emptyValue(declaration);
  }

  @Nullable Object valueFrom(@Nullable Element[] elements, ItemSystem item, Binder binder) {
    Element element = elements[slot];
    Conversion.Site site = new Conversion.Site(this, item, binder);
    Object value = element == null ? null : convert(element, site);
    if (value != null) {
      return declaration.shape() == Declaration.Shape.OPTIONAL ? Optional.of(value) : value;
    }
    boolean unexpectedlyAbsent = element == null && !binder.projection().removes(codename);
    if (declaration.valueType().isPrimitive()) {
      throw site.misfit(
          unexpectedlyAbsent
              ? ABSENT
              : (element == null ? "is not among the query's elements" : "is empty")
                  + ". Declare it with a type that can be empty, such as Optional<BigDecimal>.");
    }
    if (unexpectedlyAbsent) {
      site.reportDrift("no element", ABSENT);
    }
    return whenEmpty;
  }

  private @Nullable Object convert(Element element, Conversion.Site site) {
    try {
      return conversion.convert(element, site);
    } catch (DateTimeException e) {
      throw site.misfit("is out of the range of its type. Declare it as Instant.");
    }
  }

  boolean isLink() {
    return conversion instanceof LinkConversion;
  }

  String codename() {
    return codename;
  }

  @Override
  public String toString() {
    return name;
  }

  private static @Nullable Object emptyValue(Declaration declaration) {
    Class<?> type = declaration.valueType();
    return switch (declaration.shape()) {
      case OPTIONAL -> Optional.empty();
      case LIST -> LinkedItems.empty();
      case SET -> Set.of();
      case SINGLE ->
          Map.<Class<?>, Object>of(String.class, "", RichText.class, RichText.of("")).get(type);
    };
  }
}
