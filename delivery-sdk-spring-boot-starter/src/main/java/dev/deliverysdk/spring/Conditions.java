package dev.deliverysdk.spring;

import static java.util.Objects.requireNonNull;

import dev.deliverysdk.DeliveryClient;
import java.util.stream.Stream;
import org.springframework.beans.factory.BeanFactoryUtils;
import org.springframework.context.annotation.Condition;
import org.springframework.context.annotation.ConditionContext;
import org.springframework.core.type.AnnotatedTypeMetadata;

/**
 * When beans exist. Unlike {@code ConditionalOnProperty}, these take a blank setting for none.
 *
 * <p>Spring AOT decides conditions when the application is built, before its settings are known.
 * There every bean is defined, so each bean method returns null if its setting is absent.
 */
final class Conditions {
  private Conditions() {}

  private static Stream<String> beans(ConditionContext context, Class<?> type) {
    return Stream.of(
        BeanFactoryUtils.beanNamesForTypeIncludingAncestors(
            requireNonNull(context.getBeanFactory()), type, true, false));
  }

  private abstract static class OnSettings implements Condition {
    abstract boolean holds(DeliveryProperties settings);

    @Override
    public boolean matches(ConditionContext context, AnnotatedTypeMetadata metadata) {
      return Boolean.getBoolean("spring.aot.processing")
          || holds(SettingsReader.read(context.getEnvironment()));
    }
  }

  static final class PreviewKey extends OnSettings {
    @Override
    boolean holds(DeliveryProperties settings) {
      return settings.previewApiKey() != null;
    }

    @Override
    public boolean matches(ConditionContext context, AnnotatedTypeMetadata metadata) {
      return super.matches(context, metadata)
          || beans(context, PreviewApiKey.class).findAny().isPresent();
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
      return settings.cache().isShared();
    }
  }

  static final class WebhookSecret extends OnSettings {
    @Override
    boolean holds(DeliveryProperties settings) {
      return !settings.webhook().allSecrets().isEmpty();
    }
  }

  /** The application has no client of its own, other than one for preview. */
  static final class NoPublishedClient implements Condition {
    @Override
    public boolean matches(ConditionContext context, AnnotatedTypeMetadata metadata) {
      return beans(context, DeliveryClient.class)
          .allMatch(DeliveryAutoConfiguration.PREVIEW_CLIENT::equals);
    }
  }
}
