package dev.deliverysdk.maven;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;
import static javax.lang.model.element.Modifier.ABSTRACT;
import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PUBLIC;
import static javax.lang.model.element.Modifier.SEALED;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import com.palantir.javapoet.WildcardTypeName;
import dev.deliverysdk.content.ItemSystem;
import dev.deliverysdk.schema.TaxonomyGroup;
import dev.deliverysdk.schema.TaxonomyTerm;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/** Turns a schema into source files. The same schema always gives the same text. */
final class Generator {
  /** JavaPoet fills lines, but a record reads best with one component to a line. */
  private static final Pattern BEFORE_COMPONENT =
      Pattern.compile("(?<=,)\\s+(?=@Codename\\(\"\\w+\"\\) )");

  private final Schema schema;
  private final String packageName;
  private final List<Narrowing> narrowings;
  private final ClassNames names;
  private final Class<?> dateType;

  Generator(
      Schema schema,
      String packageName,
      Map<String, @Nullable String> linkedTypes,
      Class<?> dateType) {
    this.schema = schema;
    this.packageName = packageName;
    this.narrowings = Narrowing.of(linkedTypes, schema);
    this.names = new ClassNames(schema, packageName, narrowings);
    this.dateType = dateType;
  }

  /** The text of each file, by its name. */
  Map<String, String> sources() {
    Map<String, TypeSpec.Builder> records = new LinkedHashMap<>();
    schema
        .types()
        .forEach(type -> records.put(type.codename(), RecordWriter.write(type, names, dateType)));

    List<TypeSpec.Builder> classes = new ArrayList<>(records.values());
    classes.add(
        union(names.anyModel, records.keySet(), records)
            .addJavadoc("An item of any generated content type.\n"));
    for (Narrowing link : narrowings) {
      if (link.targets().size() > 1) {
        classes.add(
            union(names.linkTarget(link.type(), link.element()), link.targets(), records)
                .addJavadoc(
                    "An item in {@link $T#$L()}.\n",
                    names.recordFor(link.type()),
                    Names.component(link.element())));
      }
    }
    classes.add(models());
    schema.knownTaxonomies().forEach(group -> classes.add(terms(group)));
    return classes.stream()
        .map(type -> type.addAnnotation(NullMarked.class).build())
        .collect(toMap(type -> type.name() + ".java", this::text));
  }

  /** Writes a sealed interface, and makes the records of these types implement it. */
  private TypeSpec.Builder union(
      ClassName name, Collection<String> types, Map<String, TypeSpec.Builder> records) {
    TypeSpec.Builder union =
        TypeSpec.interfaceBuilder(name)
            .addModifiers(PUBLIC)
            .addMethod(
                MethodSpec.methodBuilder("system")
                    .addJavadoc("What the CMS records about every item.\n")
                    .addModifiers(PUBLIC, ABSTRACT)
                    .returns(ItemSystem.class)
                    .build());
    for (String type : types) {
      union.addModifiers(SEALED).addPermittedSubclass(names.recordFor(type));
      requireNonNull(records.get(type)).addSuperinterface(name);
    }
    return union;
  }

  private TypeSpec.Builder models() {
    TypeName model =
        ParameterizedTypeName.get(
            ClassName.get(Class.class), WildcardTypeName.subtypeOf(names.anyModel));
    CodeBlock classes =
        schema.types().stream()
            .map(type -> CodeBlock.of("\n$T.class", names.recordFor(type.codename())))
            .collect(CodeBlock.joining(","));
    return Constants.holder(names.models.simpleName())
        .addJavadoc("The generated records.\n")
        .addField(
            FieldSpec.builder(
                    ParameterizedTypeName.get(ClassName.get(List.class), model),
                    "ALL",
                    PUBLIC,
                    STATIC,
                    FINAL)
                .addJavadoc("For {@code DeliveryClient.builder().models(Models.ALL)}.\n")
                .initializer("$T.of($>$>$L$<$<)", List.class, classes)
                .build());
  }

  private TypeSpec.Builder terms(TaxonomyGroup group) {
    String name = names.termsOf(group.codename()).orElseThrow().simpleName();
    return Constants.of(
            name, group.descendants().toList(), TaxonomyTerm::codename, TaxonomyTerm::name)
        .addJavadoc(
            "The codenames of the terms of $L.\n",
            SourceText.label(group.name(), group.codename()));
  }

  private String text(TypeSpec type) {
    JavaFile file =
        JavaFile.builder(packageName, type)
            .addFileComment(SourceFolder.MARK)
            .skipJavaLangImports(true)
            .build();
    return BEFORE_COMPONENT.matcher(file.toString()).replaceAll("\n    ");
  }
}
