package dev.deliverysdk.spring;

import dev.deliverysdk.webhook.WebhookVerifier;
import org.springframework.core.Ordered;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.core.io.buffer.DataBufferLimitException;
import org.springframework.core.io.buffer.DataBufferUtils;
import org.springframework.http.HttpStatusCode;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.WebFilter;
import org.springframework.web.server.WebFilterChain;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** The webhook endpoint of a WebFlux application. */
final class ReactiveWebhookFilter implements WebFilter, Ordered {
  private final WebhookReceiver receiver;

  ReactiveWebhookFilter(WebhookReceiver receiver) {
    this.receiver = receiver;
  }

  @Override
  public Mono<Void> filter(ServerWebExchange exchange, WebFilterChain chain) {
    ServerHttpRequest request = exchange.getRequest();
    if (!receiver.handles(
        request.getMethod().name(), request.getPath().pathWithinApplication().value())) {
      return chain.filter(exchange);
    }
    String signature = request.getHeaders().getFirst(WebhookVerifier.SIGNATURE_HEADER);
    return DataBufferUtils.join(request.getBody(), receiver.maxBodyBytes())
        .map(ReactiveWebhookFilter::bytes)
        .defaultIfEmpty(new byte[0])
        .publishOn(Schedulers.boundedElastic())
        .map(body -> receiver.receive(body, signature))
        .onErrorResume(DataBufferLimitException.class, limit -> Mono.just(receiver.tooLarge()))
        .doOnNext(status -> exchange.getResponse().setStatusCode(HttpStatusCode.valueOf(status)))
        .then();
  }

  @Override
  public int getOrder() {
    return WebhookReceiver.FILTER_ORDER;
  }

  private static byte[] bytes(DataBuffer buffer) {
    byte[] bytes = new byte[buffer.readableByteCount()];
    DataBufferUtils.release(buffer.read(bytes));
    return bytes;
  }
}
