package dev.deliverysdk.spring;

import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.reactivestreams.Publisher;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.core.io.buffer.DataBufferUtils;
import org.springframework.http.HttpHeaders;
import org.springframework.http.server.reactive.HttpHandler;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.http.server.reactive.ServerHttpResponseDecorator;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Hooks;
import reactor.core.publisher.Mono;

/**
 * Gives a WebFlux request its {@link RequestQueries}. It is no {@code WebFilter}, because error
 * pages are rendered outside those.
 */
final class ReactiveQueriesHandler implements HttpHandler {
  private final HttpHandler application;
  private final @Nullable String tagHeader;

  ReactiveQueriesHandler(HttpHandler application, @Nullable String tagHeader) {
    this.application = application;
    this.tagHeader = tagHeader;
    // An injected client can find its request only on the thread that calls it.
    RequestQueries.propagate();
    Hooks.enableAutomaticContextPropagation();
  }

  @Override
  public Mono<Void> handle(ServerHttpRequest request, ServerHttpResponse response) {
    RequestQueries queries = new RequestQueries(tagHeader);
    return Mono.defer(() -> application.handle(request, new Held(response, queries)))
        .contextWrite(context -> context.put(RequestQueries.KEY, queries));
  }

  /** Does for WebFlux what {@link HeldResponse} does for servlets. */
  private static final class Held extends ServerHttpResponseDecorator {
    private final RequestQueries queries;

    Held(ServerHttpResponse response, RequestQueries queries) {
      super(response);
      this.queries = queries;
      response.beforeCommit(this::writeHeaders);
    }

    /** Ours follows each action of the application's, so that it has the last word. */
    @Override
    public void beforeCommit(Supplier<? extends Mono<Void>> action) {
      super.beforeCommit(action);
      super.beforeCommit(this::writeHeaders);
    }

    @Override
    public Mono<Void> writeWith(Publisher<? extends DataBuffer> body) {
      if (body instanceof Mono || getHeaders().getContentLength() >= 0) {
        return super.writeWith(body);
      }
      AtomicLong size = new AtomicLong();
      return super.writeWith(
          Flux.<DataBuffer>from(body)
              .bufferUntil(part -> isTooLarge(size.addAndGet(part.readableByteCount())))
              .flatMapIterable(parts -> parts, 1)
              .doOnDiscard(DataBuffer.class, DataBufferUtils::release));
    }

    @Override
    public Mono<Void> writeAndFlushWith(Publisher<? extends Publisher<? extends DataBuffer>> body) {
      queries.sendingEarly();
      return super.writeAndFlushWith(body);
    }

    private boolean isTooLarge(long size) {
      if (size <= RequestQueries.MAX_HELD_BYTES) {
        return false;
      }
      queries.sendingEarly();
      return true;
    }

    private Mono<Void> writeHeaders() {
      return Mono.fromRunnable(
          () -> {
            HttpHeaders headers = getHeaders();
            queries.writeHeaders(
                headers.toSingleValueMap().keySet(), headers::getValuesAsList, headers::set);
          });
    }
  }
}
