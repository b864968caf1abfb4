package example;

import dev.deliverysdk.spring.ReactivePreviewRule;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/** A real site would ask who is signed in. */
@Component
class Editors implements ReactivePreviewRule {
  @Override
  public Mono<Boolean> showsDrafts(ServerWebExchange exchange) {
    return Mono.just(exchange.getRequest().getQueryParams().containsKey("editor"));
  }
}
