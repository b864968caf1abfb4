package dev.deliverysdk.spring;

import static org.springframework.aot.hint.MemberCategory.INVOKE_DECLARED_CONSTRUCTORS;
import static org.springframework.aot.hint.MemberCategory.INVOKE_DECLARED_METHODS;

import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.aot.hint.MemberCategory;
import org.springframework.aot.hint.RuntimeHints;
import org.springframework.aot.hint.TypeReference;
import org.springframework.beans.factory.aot.BeanFactoryInitializationAotContribution;
import org.springframework.beans.factory.aot.BeanFactoryInitializationAotProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.core.ResolvableType;
import org.springframework.core.env.Environment;
import org.springframework.core.type.AnnotationMetadata;
import org.springframework.util.ClassUtils;

/** Tells Spring AOT which classes are reached by reflection. */
final class NativeHints implements BeanFactoryInitializationAotProcessor {
  /** Jackson reflects on what is in these when it writes a result. */
  private static final List<String> RESULT_PACKAGES =
      List.of("content", "schema", "query", "richtext", "internal.mapping");

  /**
   * Caffeine loads a generated class for each combination of features. These are the caches and the
   * entries whose values are strong.
   */
  private static final Pattern CAFFEINE_CLASS = Pattern.compile(".*\\.[SPWF]S[A-Z]*");

  /** A bound such as {@code T extends Comparable<T>} nests without end. */
  private static final int DEEPEST_GENERIC = 4;

  /** Spring 7 has a successor to this, which Spring 6 lacks. */
  @SuppressWarnings("removal")
  private static final MemberCategory FIELDS = MemberCategory.DECLARED_FIELDS;

  @Override
  public BeanFactoryInitializationAotContribution processAheadOfTime(
      ConfigurableListableBeanFactory beans) {
    List<String> packages = new ArrayList<>(ModelScanner.applicationPackages(beans));
    // The other settings may refer to variables that are set only at run time.
    Binder.get(beans.getBean(Environment.class))
        .bind("delivery.model-packages", Bindable.listOf(String.class))
        .ifBound(packages::addAll);
    return (generation, code) ->
        register(generation.getRuntimeHints(), packages, beans.getBeanClassLoader());
  }

  private static void register(
      RuntimeHints hints, List<String> modelPackages, @Nullable ClassLoader loader) {
    Set<Class<?>> models = new HashSet<>();
    modelPackages.stream()
        .flatMap(name -> ModelScanner.classesIn(name, loader, NativeHints::mayBeModel).stream())
        .forEach(name -> reach(ClassUtils.resolveClassName(name, loader), models));
    // The scan for models reads their class files.
    models.forEach(hints.resources()::registerType);
    hints.resources().registerPattern("META-INF/services/dev.deliverysdk.*");
    reach(DeliveryProperties.class, models);

    List<String> names = new ArrayList<>(models.stream().map(Class::getName).toList());
    RESULT_PACKAGES.forEach(
        name ->
            names.addAll(ModelScanner.classesIn("dev.deliverysdk." + name, loader, type -> true)));
    names.addAll(
        ModelScanner.classesIn(
            "com.github.benmanes.caffeine.cache",
            loader,
            type -> CAFFEINE_CLASS.matcher(type.getClassName()).matches()));
    names.stream()
        .filter(name -> !name.matches(".*(package-info|\\$\\d.*)"))
        .map(TypeReference::of)
        .forEach(
            type ->
                hints
                    .reflection()
                    .registerType(
                        type, INVOKE_DECLARED_CONSTRUCTORS, INVOKE_DECLARED_METHODS, FIELDS));
  }

  /** A record needs no annotation to be a model. */
  private static boolean mayBeModel(AnnotationMetadata type) {
    return ModelScanner.namesType(type) || Record.class.getName().equals(type.getSuperClassName());
  }

  /** Adds a class, and all those that mapping it can lead to. */
  private static void reach(Class<?> type, Set<Class<?>> reached) {
    if (type.getClassLoader() == null || type.isArray() || !reached.add(type)) {
      return;
    }
    Stream.ofNullable(type.getSuperclass()).forEach(parent -> reach(parent, reached));
    Stream.of(type.getInterfaces()).filter(Class::isSealed).forEach(it -> reach(it, reached));
    if (type.isSealed()) {
      Stream.of(type.getPermittedSubclasses()).forEach(kind -> reach(kind, reached));
    }
    Stream.of(type.getDeclaredFields())
        .filter(field -> !Modifier.isStatic(field.getModifiers()))
        .flatMap(field -> classesOf(ResolvableType.forField(field), DEEPEST_GENERIC))
        .forEach(held -> reach(held, reached));
  }

  private static Stream<Class<?>> classesOf(ResolvableType type, int depth) {
    return Stream.concat(
        Stream.of(type.toClass()),
        Stream.of(type.getGenerics())
            .filter(any -> depth > 0)
            .flatMap(it -> classesOf(it, depth - 1)));
  }
}
