package dev.deliverysdk.spring;

import static dev.deliverysdk.spring.DeliveryAutoConfiguration.PREVIEW_CLIENT;

import dev.deliverysdk.DeliveryClient;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.beans.factory.support.RootBeanDefinition;

/**
 * Connects the application's clients to its web requests. That happens only where there is a tag
 * header or a preview rule, so other applications pay nothing for it.
 */
final class RequestClients implements BeanPostProcessor {
  private final ConfigurableListableBeanFactory beans;
  private final Class<?> ruleType;

  RequestClients(ConfigurableListableBeanFactory beans, Class<?> ruleType) {
    this.beans = beans;
    this.ruleType = ruleType;
  }

  boolean areRecorded() {
    return tagHeader() != null || hasRule();
  }

  @Nullable String tagHeader() {
    String name = beans.getBean(DeliveryProperties.class).cdn().tagHeader();
    if (name != null && !name.matches("[\\w-]+")) {
      throw SettingException.of("cdn.tag-header", "Write a header's name, such as Surrogate-Key.");
    }
    return name;
  }

  /** The client for a controller method's parameter. */
  DeliveryClient forRequest(@Nullable RequestQueries request, boolean drafts) {
    if (request == null) {
      // Nothing would mark this response as private, so it gets no drafts.
      return forVisitors();
    }
    DeliveryClient client = drafts ? forEditors() : forVisitors();
    request.uses(client);
    if (drafts) {
      // The application's own bean may be a decorator that doesn't say that it gives drafts.
      request.mayShowDrafts();
    }
    return new RecordingClient(client, request);
  }

  @Override
  public Object postProcessAfterInitialization(Object bean, String name) {
    return bean instanceof DeliveryClient client && canWrap(client, name) && areRecorded()
        ? new RecordingClient(client, null)
        : bean;
  }

  private boolean hasRule() {
    return beans.getBeanNamesForType(ruleType).length > 0;
  }

  private DeliveryClient forVisitors() {
    DeliveryClient primary = beans.getBean(DeliveryClient.class);
    if (primary.isPreview() && hasRule()) {
      throw new IllegalStateException(
          "The preview rule chose published content, but the primary client gives drafts. Give the preview key only as delivery.preview-api-key or as a PreviewApiKey bean.");
    }
    return primary;
  }

  private DeliveryClient forEditors() {
    if (beans.containsBean(PREVIEW_CLIENT)
        && beans.getBean(PREVIEW_CLIENT) instanceof DeliveryClient preview) {
      return preview;
    }
    throw new IllegalStateException(
        "The preview rule chose drafts, but there is no preview client. Set delivery.preview-api-key.");
  }

  /** A bean that is declared with a class of the application's must remain of that class. */
  private boolean canWrap(DeliveryClient client, String name) {
    Method declaration =
        beans.containsBeanDefinition(name)
                && beans.getMergedBeanDefinition(name) instanceof RootBeanDefinition definition
            ? definition.getResolvedFactoryMethod()
            : null;
    return declaration != null
        ? declaration.getReturnType() == DeliveryClient.class
        : client.getClass().getPackage().equals(DeliveryClient.class.getPackage());
  }
}
