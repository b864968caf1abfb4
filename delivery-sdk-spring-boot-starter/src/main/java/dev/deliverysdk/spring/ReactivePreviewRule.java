package dev.deliverysdk.spring;

import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/** What a {@link PreviewRule} is to Spring MVC, for WebFlux. */
@FunctionalInterface
public interface ReactivePreviewRule {
  /** Whether this request gets the preview client. An empty answer means that it does not. */
  Mono<Boolean> showsDrafts(ServerWebExchange exchange);
}
