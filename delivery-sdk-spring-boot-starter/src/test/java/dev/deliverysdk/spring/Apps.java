package dev.deliverysdk.spring;

import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.content.ContentItem;
import dev.deliverysdk.query.Query;
import dev.deliverysdk.support.Server;
import java.util.Map;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.ApplicationContext;
import org.springframework.core.env.SystemEnvironmentPropertySource;

/** Applications that have the starter and nothing else. */
final class Apps {
  static final String KEY = "made.up-KEY_0123456789abcdefghijklmnopqrstuvwxyz";

  private Apps() {}

  static ApplicationContextRunner bare() {
    return new ApplicationContextRunner()
        .withConfiguration(AutoConfigurations.of(DeliveryAutoConfiguration.class));
  }

  static ApplicationContextRunner on(Server api, String... settings) {
    return bare()
        .withPropertyValues(
            "delivery.environment-id=" + Server.ENVIRONMENT,
            "delivery.base-url=" + api.url(),
            "delivery.retry.initial-backoff=1ms")
        .withPropertyValues(settings);
  }

  /** Gives the application these environment variables, exactly as they are. */
  static ApplicationContextRunner withVariables(
      ApplicationContextRunner app, Map<String, Object> variables) {
    return app.withInitializer(
        context ->
            context
                .getEnvironment()
                .getPropertySources()
                .addFirst(
                    new SystemEnvironmentPropertySource("test-systemEnvironment", variables)));
  }

  static ContentItem fetch(ApplicationContext app) {
    return app.getBean(DeliveryClient.class).fetch(Query.item("hello"));
  }
}
