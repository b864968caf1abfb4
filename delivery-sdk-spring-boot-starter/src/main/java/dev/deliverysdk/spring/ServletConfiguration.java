package dev.deliverysdk.spring;

import static java.util.Objects.requireNonNull;

import dev.deliverysdk.DeliveryClient;
import dev.failsafe.Bulkhead;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.Filter;
import jakarta.servlet.http.HttpServletRequest;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.boot.web.servlet.FilterRegistrationBean;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.MethodParameter;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.web.bind.support.WebDataBinderFactory;
import org.springframework.web.context.request.NativeWebRequest;
import org.springframework.web.method.support.HandlerMethodArgumentResolver;
import org.springframework.web.method.support.ModelAndViewContainer;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

/** What the starter adds to a servlet application. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.SERVLET)
final class ServletConfiguration {
  @Bean
  @ConditionalOnBean(WebhookReceiver.class)
  @ConditionalOnMissingBean(name = "deliveryWebhookFilter")
  ServletWebhookFilter deliveryWebhookFilter(WebhookReceiver receiver) {
    return new ServletWebhookFilter(receiver);
  }

  @Bean
  static RequestClients deliveryRequestClients(ConfigurableListableBeanFactory beans) {
    return new RequestClients(beans, PreviewRule.class);
  }

  @Bean
  FilterRegistrationBean<Filter> deliveryQueriesFilter(RequestClients clients) {
    var filter = new FilterRegistrationBean<Filter>(new ServletQueriesFilter(clients.tagHeader()));
    filter.setEnabled(clients.areRecorded());
    filter.setDispatcherTypes(EnumSet.complementOf(EnumSet.of(DispatcherType.INCLUDE)));
    // Outside the application's filters, so that it has the last word on the headers.
    filter.setOrder(Ordered.HIGHEST_PRECEDENCE + 10);
    return filter;
  }

  /** The first customizer, so that one of the application's can set another bulkhead. */
  @Bean
  @Order(Ordered.HIGHEST_PRECEDENCE)
  DeliveryClientCustomizer deliveryBulkhead(
      DeliveryProperties settings, ApplicationContext context) {
    Optional<Bulkhead<Object>> shared = RequestBulkhead.of(settings.maxWaitingThreads(), context);
    return builder -> shared.ifPresent(builder::bulkhead);
  }

  /** Resolves a controller method's {@link DeliveryClient} parameter. */
  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(WebMvcConfigurer.class)
  @ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.SERVLET)
  static class ClientParameter implements WebMvcConfigurer, HandlerMethodArgumentResolver {
    private final RequestClients clients;
    private final ObjectProvider<PreviewRule> rules;

    ClientParameter(RequestClients clients, ObjectProvider<PreviewRule> rules) {
      this.clients = clients;
      this.rules = rules;
    }

    @Override
    public void addArgumentResolvers(List<HandlerMethodArgumentResolver> resolvers) {
      resolvers.add(this);
    }

    @Override
    public boolean supportsParameter(MethodParameter parameter) {
      return parameter.getParameterType() == DeliveryClient.class;
    }

    @Override
    public Object resolveArgument(
        MethodParameter parameter,
        @Nullable ModelAndViewContainer model,
        NativeWebRequest web,
        @Nullable WebDataBinderFactory binders) {
      HttpServletRequest request = requireNonNull(web.getNativeRequest(HttpServletRequest.class));
      PreviewRule rule = rules.getIfAvailable();
      return clients.forRequest(
          (RequestQueries) request.getAttribute(RequestQueries.KEY),
          rule != null && rule.showsDrafts(request));
    }
  }
}
