package dev.deliverysdk.spring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.DeliveryClientBuilder;
import dev.deliverysdk.query.Query;
import dev.deliverysdk.support.Answer;
import dev.deliverysdk.support.Content;
import dev.deliverysdk.support.Server;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.aop.support.AopUtils;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Lazy;
import org.springframework.context.annotation.Scope;
import org.springframework.context.annotation.ScopedProxyMode;

/** The client behind each of Spring's proxies. */
class ProxiesTest {
  @AutoClose private final Server api = new Server();

  record Service(DeliveryClient client) {}

  static class LazyClient {
    @Bean
    Service service(@Lazy DeliveryClient client) {
      return new Service(client);
    }
  }

  static class ScopedByClass {
    @Bean
    @Scope(value = "singleton", proxyMode = ScopedProxyMode.TARGET_CLASS)
    DeliveryClient scoped(DeliveryClientBuilder builder) {
      return builder.build();
    }

    @Bean
    Service service(DeliveryClient client) {
      return new Service(client);
    }
  }

  @ParameterizedTest
  @ValueSource(classes = {LazyClient.class, ScopedByClass.class})
  void everyKindOfCallWorks(Class<?> configuration) {
    api.answer(Answer.json(Content.listing(List.of(Content.note("hello")), false)));
    Apps.on(api)
        .withUserConfiguration(configuration)
        .run(
            app -> {
              DeliveryClient client = app.getBean(Service.class).client();
              assertThat(AopUtils.isAopProxy(client)).isTrue();
              assertThat(client.fetch(Query.items()).items()).hasSize(1);
              assertThat(client.fetchAsync(Query.items()).join().items()).hasSize(1);
              assertThat(client.stream(Query.items())).hasSize(1);
            });
  }
}
