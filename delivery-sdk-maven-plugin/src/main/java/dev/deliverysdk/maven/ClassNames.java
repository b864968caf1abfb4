package dev.deliverysdk.maven;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.ClassName;
import dev.deliverysdk.schema.ContentType;
import dev.deliverysdk.schema.TaxonomyGroup;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.lang.model.SourceVersion;

/** The name of every generated top-level class, settled before any of them is written. */
final class ClassNames {
  final ClassName anyModel;
  final ClassName models;

  private final String packageName;
  private final Scope scope = new Scope();
  private final Map<String, ClassName> records = new HashMap<>();
  private final Map<String, ClassName> terms = new HashMap<>();
  private final Map<List<String>, ClassName> linkTargets = new HashMap<>();

  ClassNames(Schema schema, String packageName, List<Narrowing> narrowings) {
    if (!SourceVersion.isName(packageName)) {
      throw new IllegalArgumentException(
          "packageName must be a Java package, such as com.example.content, but is "
              + Schema.quote(packageName)
              + ".");
    }
    this.packageName = packageName;
    this.anyModel = ClassName.get(packageName, scope.claim("ContentModel"));
    this.models = ClassName.get(packageName, scope.claim("Models"));
    for (ContentType type : schema.types()) {
      records.put(type.codename(), claim(Names.type(type.codename())));
    }
    for (TaxonomyGroup group : schema.knownTaxonomies()) {
      terms.put(group.codename(), claim(Names.capitalized(group.codename()) + "Terms"));
    }
    for (Narrowing link : narrowings) {
      linkTargets.put(
          List.of(link.type(), link.element()),
          link.targets().size() == 1
              ? recordFor(link.targets().get(0))
              : claim(Names.capitalized(link.type()) + Names.capitalized(link.element()) + "Item"));
    }
  }

  ClassName recordFor(String type) {
    return requireNonNull(records.get(type));
  }

  Optional<ClassName> termsOf(String group) {
    return Optional.ofNullable(terms.get(group));
  }

  ClassName linkTarget(String type, String element) {
    return linkTargets.getOrDefault(List.of(type, element), anyModel);
  }

  Scope nestedScope() {
    return scope.nested();
  }

  private ClassName claim(String wanted) {
    return ClassName.get(packageName, scope.claim(wanted));
  }
}
