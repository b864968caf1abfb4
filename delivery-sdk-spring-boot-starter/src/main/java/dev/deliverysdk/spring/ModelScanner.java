package dev.deliverysdk.spring;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import dev.deliverysdk.content.Codename;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.annotation.AnnotatedBeanDefinition;
import org.springframework.boot.autoconfigure.AutoConfigurationPackages;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.ClassPathScanningCandidateComponentProvider;
import org.springframework.core.io.DefaultResourceLoader;
import org.springframework.core.type.AnnotationMetadata;
import org.springframework.util.ClassUtils;

/** Finds the application's models that name a content type. */
final class ModelScanner {
  private static final Logger LOG = LoggerFactory.getLogger(ModelScanner.class);

  private ModelScanner() {}

  static List<Class<?>> scan(ApplicationContext context, List<String> given) {
    ClassLoader loader = context.getClassLoader();
    List<String> found = new ArrayList<>();
    for (String name :
        given.isEmpty() ? applicationPackages(context.getAutowireCapableBeanFactory()) : given) {
      if (!found.addAll(classesIn(name, loader, ModelScanner::namesType)) && !given.isEmpty()) {
        throw SettingException.of(
            "model-packages",
            "Entry "
                + (given.indexOf(name) + 1)
                + " has no model with @Codename. Write packages such as com.example.content.");
      }
    }
    return unambiguous(
        found.stream().distinct().sorted().map(name -> ClassUtils.resolveClassName(name, loader)));
  }

  static List<String> applicationPackages(BeanFactory beans) {
    return AutoConfigurationPackages.has(beans) ? AutoConfigurationPackages.get(beans) : List.of();
  }

  /** Records, beans, Lombok and Kotlin classes alike. */
  static boolean namesType(AnnotationMetadata type) {
    return type.hasAnnotation(Codename.class.getName())
        && type.isConcrete()
        && type.isIndependent()
        && !Enum.class.getName().equals(type.getSuperClassName());
  }

  /** The names of the matching classes in a package and below it. It loads none of them. */
  static List<String> classesIn(
      String packageName, @Nullable ClassLoader loader, Predicate<AnnotationMetadata> wanted) {
    var scanner =
        new ClassPathScanningCandidateComponentProvider(false) {
          @Override
          protected boolean isCandidateComponent(AnnotatedBeanDefinition definition) {
            return true;
          }
        };
    scanner.addIncludeFilter((file, files) -> wanted.test(file.getAnnotationMetadata()));
    scanner.setResourceLoader(new DefaultResourceLoader(loader));
    return scanner.findCandidateComponents(packageName).stream()
        .map(definition -> requireNonNull(definition.getBeanClassName()))
        .toList();
  }

  /** A full model and a teaser of one type are common, and both work where a query names them. */
  private static List<Class<?>> unambiguous(Stream<Class<?>> found) {
    List<Class<?>> models = new ArrayList<>();
    found
        .collect(groupingBy(model -> model.getAnnotation(Codename.class).value()))
        .forEach(
            (type, candidates) -> {
              if (candidates.size() == 1) {
                models.addAll(candidates);
              } else {
                LOG.info(
                    "Content type {} has several models: {}. To use one in rich text and untyped lists, pass it to models(...) in a DeliveryClientCustomizer.",
                    type,
                    candidates.stream().map(Class::getName).toList());
              }
            });
    return models;
  }
}
