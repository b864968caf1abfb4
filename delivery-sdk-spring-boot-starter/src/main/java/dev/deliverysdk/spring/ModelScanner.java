package dev.deliverysdk.spring;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import dev.deliverysdk.content.Codename;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.annotation.AnnotatedBeanDefinition;
import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.boot.autoconfigure.AutoConfigurationPackages;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.ClassPathScanningCandidateComponentProvider;
import org.springframework.core.type.filter.AnnotationTypeFilter;
import org.springframework.util.ClassUtils;

/** Finds the application's records that name a content type. */
final class ModelScanner extends ClassPathScanningCandidateComponentProvider {
  private static final Logger LOG = LoggerFactory.getLogger(ModelScanner.class);

  private ModelScanner(ApplicationContext context) {
    super(false, context.getEnvironment());
    setResourceLoader(context);
    addIncludeFilter(new AnnotationTypeFilter(Codename.class));
  }

  static List<Class<?>> scan(ApplicationContext context, List<String> given) {
    ModelScanner scanner = new ModelScanner(context);
    List<BeanDefinition> found = new ArrayList<>();
    for (String name : given.stream().filter(Objects::nonNull).toList()) {
      if (!found.addAll(scanner.findCandidateComponents(name))) {
        throw SettingException.of(
            "model-packages",
            "Entry "
                + (given.indexOf(name) + 1)
                + " has no record with @Codename. Write packages such as com.example.content.");
      }
    }
    BeanFactory beans = context.getAutowireCapableBeanFactory();
    if (found.isEmpty() && AutoConfigurationPackages.has(beans)) {
      AutoConfigurationPackages.get(beans)
          .forEach(name -> found.addAll(scanner.findCandidateComponents(name)));
    }
    return unambiguous(
        found.stream()
            .map(definition -> requireNonNull(definition.getBeanClassName()))
            .distinct()
            .sorted()
            .map(name -> ClassUtils.resolveClassName(name, context.getClassLoader())));
  }

  @Override
  protected boolean isCandidateComponent(AnnotatedBeanDefinition definition) {
    return Record.class.getName().equals(definition.getMetadata().getSuperClassName());
  }

  /** A full record and a teaser of one type are common, and both work where a query names them. */
  private static List<Class<?>> unambiguous(Stream<Class<?>> records) {
    List<Class<?>> models = new ArrayList<>();
    records
        .collect(groupingBy(model -> model.getAnnotation(Codename.class).value()))
        .forEach(
            (type, candidates) -> {
              if (candidates.size() == 1) {
                models.addAll(candidates);
              } else {
                LOG.info(
                    "Content type {} has several records: {}. To use one in rich text and untyped lists, pass it to models(...) in a DeliveryClientCustomizer.",
                    type,
                    candidates.stream().map(Class::getName).toList());
              }
            });
    return models;
  }
}
