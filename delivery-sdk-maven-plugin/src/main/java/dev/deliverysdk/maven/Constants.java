package dev.deliverysdk.maven;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PUBLIC;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;

/** Writes a class of codenames, for a taxonomy's terms or an element's options. */
final class Constants {
  private Constants() {}

  static TypeSpec.Builder holder(String name) {
    return TypeSpec.classBuilder(name)
        .addModifiers(PUBLIC, FINAL)
        .addMethod(MethodSpec.constructorBuilder().addModifiers(PRIVATE).build());
  }

  static <T> TypeSpec.Builder of(
      String name, List<T> all, Function<T, String> codenameOf, Function<T, String> nameOf) {
    SortedMap<String, String> displayNames = new TreeMap<>();
    all.forEach(each -> displayNames.putIfAbsent(codenameOf.apply(each), nameOf.apply(each)));
    Scope scope = new Scope();
    TypeSpec.Builder holder = holder(name);
    displayNames.forEach(
        (codename, displayName) ->
            holder.addField(
                FieldSpec.builder(
                        String.class, scope.claim(Names.constant(codename)), PUBLIC, STATIC, FINAL)
                    .addJavadoc("$L.\n", SourceText.label(displayName, codename))
                    .initializer("$L", SourceText.literal(codename))
                    .build()));
    return holder;
  }
}
