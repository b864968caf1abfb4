package dev.deliverysdk.spring;

import static java.util.Objects.requireNonNull;

import dev.deliverysdk.DeliveryClient;
import java.util.stream.Stream;
import org.springframework.beans.factory.BeanFactoryUtils;
import org.springframework.context.annotation.Condition;
import org.springframework.context.annotation.ConditionContext;
import org.springframework.core.type.AnnotatedTypeMetadata;

/** When beans exist. Unlike {@code ConditionalOnProperty}, these take a blank setting for none. */
final class Conditions {
  private Conditions() {}

  private abstract static class OnSettings implements Condition {
    abstract boolean holds(DeliveryProperties settings);

    @Override
    public final boolean matches(ConditionContext context, AnnotatedTypeMetadata metadata) {
      return holds(SettingsReader.read(context.getEnvironment()));
    }
  }

  static final class PreviewKey extends OnSettings {
    @Override
    boolean holds(DeliveryProperties settings) {
      return settings.previewApiKey() != null;
    }
  }

  static final class CacheWanted extends OnSettings {
    @Override
    boolean holds(DeliveryProperties settings) {
      return settings.cache().wanted();
    }
  }

  static final class RedisWanted extends OnSettings {
    @Override
    boolean holds(DeliveryProperties settings) {
      return settings.cache().wanted() && settings.cache().redis().url() != null;
    }
  }

  static final class WebhookSecret extends OnSettings {
    @Override
    boolean holds(DeliveryProperties settings) {
      return settings.webhook().secret() != null;
    }
  }

  /** The application has no client of its own, other than one for preview. */
  static final class NoPublishedClient implements Condition {
    @Override
    public boolean matches(ConditionContext context, AnnotatedTypeMetadata metadata) {
      return Stream.of(
              BeanFactoryUtils.beanNamesForTypeIncludingAncestors(
                  requireNonNull(context.getBeanFactory()), DeliveryClient.class, true, false))
          .allMatch(DeliveryAutoConfiguration.PREVIEW_CLIENT::equals);
    }
  }
}
