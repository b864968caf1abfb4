package dev.deliverysdk.maven;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PUBLIC;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.TypeSpec;
import dev.deliverysdk.content.Codename;
import dev.deliverysdk.content.ItemSystem;
import dev.deliverysdk.content.Option;
import dev.deliverysdk.query.Field;
import dev.deliverysdk.schema.ContentType;
import dev.deliverysdk.schema.ElementDefinition;
import java.io.Serializable;
import java.util.Collection;
import java.util.Optional;
import java.util.TreeMap;

/** Writes the record of one content type. */
final class RecordWriter {
  /** A constructor has at most 254 parameters, and one is {@code system}. The CMS allows 250. */
  private static final int MAX_ELEMENTS = 253;

  private final ContentType type;
  private final ClassNames classNames;
  private final Class<?> dateType;
  private final TypeSpec.Builder record;
  private final MethodSpec.Builder components = MethodSpec.constructorBuilder();

  private RecordWriter(ContentType type, ClassNames classNames, Class<?> dateType) {
    this.type = type;
    this.dateType = dateType;
    this.classNames = classNames;
    this.record = TypeSpec.recordBuilder(classNames.recordFor(type.codename()));
  }

  static TypeSpec.Builder write(ContentType type, ClassNames classNames, Class<?> dateType) {
    return new RecordWriter(type, classNames, dateType).write();
  }

  private TypeSpec.Builder write() {
    if (type.elements().size() > MAX_ELEMENTS) {
      throw new IllegalArgumentException(
          "Type "
              + Schema.quote(type.codename())
              + " has "
              + type.elements().size()
              + " elements, and a Java record can hold "
              + MAX_ELEMENTS
              + ".");
    }
    record
        .addModifiers(PUBLIC)
        .addSuperinterface(Serializable.class)
        .addAnnotation(codename(type.codename()))
        .addJavadoc(
            "An item of the content type $L.\n\n", SourceText.label(type.name(), type.codename()))
        .addJavadoc("@param system what the CMS records about every item\n");
    components.addParameter(ItemSystem.class, "system");
    // The API promises no order, and a change of order would change the constructor.
    Collection<ElementDefinition> elements = new TreeMap<>(type.elements()).values();
    elements.forEach(this::addElement);

    Scope nested = classNames.nestedScope();
    elements.stream()
        .filter(element -> !element.options().isEmpty())
        .forEach(element -> addOptions(element, nested));
    return record.recordConstructor(components.build());
  }

  private void addElement(ElementDefinition element) {
    String codename = element.codename();
    requireValid(codename);
    Optional<ElementKind> kind =
        ElementKind.of(element.type(), classNames.linkTarget(type.codename(), codename), dateType);
    String name = Names.component(codename);
    String label = SourceText.label(element.name(), codename);
    components.addParameter(
        ParameterSpec.builder(kind.map(ElementKind::valueType).orElse(ElementKind.UNKNOWN), name)
            .addAnnotation(codename(codename))
            .build());
    record.addJavadoc("@param $L $L", name, label);
    element
        .taxonomyGroup()
        .flatMap(classNames::termsOf)
        .ifPresent(terms -> record.addJavadoc(", from {@link $T}", terms));
    record.addJavadoc("\n");
    kind.ifPresent(
        known ->
            record.addField(
                FieldSpec.builder(known.fieldType(), Names.field(codename), PUBLIC, STATIC, FINAL)
                    .addJavadoc("$L, for queries.\n", label)
                    .initializer("$T.$L($S)", Field.class, known.fieldFactory(), codename)
                    .build()));
  }

  private void addOptions(ElementDefinition element, Scope nested) {
    String name = nested.claim(Names.capitalized(element.codename()) + "Options");
    record.addType(
        Constants.of(name, element.options(), Option::codename, Option::name)
            .addModifiers(STATIC)
            .addJavadoc(
                "The codenames of the options of $L.\n",
                SourceText.label(element.name(), element.codename()))
            .build());
  }

  /** Otherwise the record would compile, and fail when its class is loaded. */
  private void requireValid(String codename) {
    try {
      Field.text(codename);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "In type " + Schema.quote(type.codename()) + ": " + e.getMessage(), e);
    }
  }

  private static AnnotationSpec codename(String codename) {
    return AnnotationSpec.builder(Codename.class)
        .addMember("value", "$L", SourceText.literal(codename))
        .build();
  }
}
