package dev.deliverysdk.spring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.query.Query;
import dev.deliverysdk.support.Server;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.FilteredClassLoader;
import org.springframework.boot.test.context.runner.ReactiveWebApplicationContextRunner;
import org.springframework.context.annotation.Bean;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.security.config.Customizer;
import org.springframework.security.config.web.server.ServerHttpSecurity;
import org.springframework.security.web.server.SecurityWebFilterChain;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.ResponseBody;
import org.springframework.web.server.WebFilter;
import reactor.core.publisher.Mono;

class ReactiveWebTest extends WebContract {
  @Controller
  static class WebFlux {
    private final DeliveryClient client;

    WebFlux(DeliveryClient client) {
      this.client = client;
    }

    @Bean
    ReactivePreviewRule editors() {
      return exchange -> exchange.getPrincipal().map(editor -> true);
    }

    @Bean
    SecurityWebFilterChain security(ServerHttpSecurity http) {
      return http.httpBasic(Customizer.withDefaults())
          .headers(headers -> headers.disable())
          .build();
    }

    /** As late as an application can. */
    @Bean
    WebFilter cacheEverything() {
      return (exchange, chain) -> {
        ServerHttpResponse response = exchange.getResponse();
        response.beforeCommit(
            () ->
                Mono.fromRunnable(
                    () -> {
                      response.getHeaders().set("Cache-Control", PUBLIC);
                      response.getHeaders().set("Surrogate-Control", "max-age=600");
                    }));
        return chain.filter(exchange);
      };
    }

    @GetMapping("/mono")
    @ResponseBody
    Mono<String> mono() {
      return Mono.fromFuture(() -> client.fetchAsync(Query.item("a")))
          .delayElement(Duration.ofMillis(1))
          .flatMap(a -> Mono.fromFuture(client.fetchAsync(Query.item("b"))))
          .map(b -> b.text("title"));
    }
  }

  ReactiveWebTest() {
    super(WebApplicationType.REACTIVE, WebFlux.class);
  }

  @Test
  void theStartNamesTheDependencyThatTagsNeed() {
    new ReactiveWebApplicationContextRunner()
        .withConfiguration(AutoConfigurations.of(DeliveryAutoConfiguration.class))
        .withClassLoader(new FilteredClassLoader("io.micrometer.context"))
        .withPropertyValues(
            "delivery.environment-id=" + Server.ENVIRONMENT, "delivery.cdn.tag-header=xkey")
        .run(
            app ->
                assertThat(app)
                    .getFailure()
                    .hasMessageContaining("io.micrometer:context-propagation"));
  }

  @Test
  void tagsFollowReactorToOtherThreads() {
    assertTaggedWithBothNotes(get("/mono"));
  }
}
