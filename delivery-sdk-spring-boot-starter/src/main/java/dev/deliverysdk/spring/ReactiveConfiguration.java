package dev.deliverysdk.spring;

import dev.deliverysdk.DeliveryClient;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.MethodParameter;
import org.springframework.http.server.reactive.HttpHandlerDecoratorFactory;
import org.springframework.util.ClassUtils;
import org.springframework.web.reactive.BindingContext;
import org.springframework.web.reactive.config.WebFluxConfigurer;
import org.springframework.web.reactive.result.method.HandlerMethodArgumentResolver;
import org.springframework.web.reactive.result.method.annotation.ArgumentResolverConfigurer;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/** What the starter adds to a WebFlux application. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.REACTIVE)
final class ReactiveConfiguration {
  @Bean
  @ConditionalOnBean(WebhookReceiver.class)
  @ConditionalOnMissingBean(name = "deliveryWebhookFilter")
  ReactiveWebhookFilter deliveryWebhookFilter(WebhookReceiver receiver) {
    return new ReactiveWebhookFilter(receiver);
  }

  @Bean
  static RequestClients deliveryRequestClients(ConfigurableListableBeanFactory beans) {
    return new RequestClients(beans, ReactivePreviewRule.class);
  }

  @Bean
  HttpHandlerDecoratorFactory deliveryQueriesHandler(
      RequestClients clients, ConfigurableListableBeanFactory beans) {
    if (!clients.areRecorded()) {
      return handler -> handler;
    }
    if (!ClassUtils.isPresent(RequestQueries.CONTEXT_PROPAGATION, beans.getBeanClassLoader())) {
      throw new SettingException(
          "In WebFlux, delivery.cdn.tag-header and a ReactivePreviewRule need the dependency io.micrometer:context-propagation. Add it.");
    }
    return handler -> new ReactiveQueriesHandler(handler, clients.tagHeader());
  }

  /** Resolves a controller method's {@link DeliveryClient} parameter. */
  @Configuration(proxyBeanMethods = false)
  @ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.REACTIVE)
  static class ClientParameter implements WebFluxConfigurer, HandlerMethodArgumentResolver {
    private final RequestClients clients;
    private final ObjectProvider<ReactivePreviewRule> rules;

    ClientParameter(RequestClients clients, ObjectProvider<ReactivePreviewRule> rules) {
      this.clients = clients;
      this.rules = rules;
    }

    @Override
    public void configureArgumentResolvers(ArgumentResolverConfigurer resolvers) {
      resolvers.addCustomResolver(this);
    }

    @Override
    public boolean supportsParameter(MethodParameter parameter) {
      return parameter.getParameterType() == DeliveryClient.class;
    }

    @Override
    public Mono<Object> resolveArgument(
        MethodParameter parameter, BindingContext binding, ServerWebExchange exchange) {
      ReactivePreviewRule rule = rules.getIfAvailable(() -> anyone -> Mono.empty());
      return Mono.deferContextual(
          context -> {
            RequestQueries request = context.getOrDefault(RequestQueries.KEY, null);
            return rule.showsDrafts(exchange)
                .defaultIfEmpty(false)
                .map(drafts -> clients.forRequest(request, drafts));
          });
    }
  }
}
