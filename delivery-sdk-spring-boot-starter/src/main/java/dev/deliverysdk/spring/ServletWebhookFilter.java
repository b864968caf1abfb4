package dev.deliverysdk.spring;

import dev.deliverysdk.webhook.WebhookVerifier;
import jakarta.servlet.Filter;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.core.Ordered;

/** The webhook endpoint of a servlet application. */
final class ServletWebhookFilter implements Filter, Ordered {
  private final WebhookReceiver receiver;

  ServletWebhookFilter(WebhookReceiver receiver) {
    this.receiver = receiver;
  }

  @Override
  public void doFilter(ServletRequest request, ServletResponse response, FilterChain chain)
      throws IOException, ServletException {
    if (request instanceof HttpServletRequest http
        && response instanceof HttpServletResponse answer
        && receiver.handles(
            http.getMethod(), http.getRequestURI().substring(http.getContextPath().length()))) {
      answer.setStatus(receive(http));
    } else {
      chain.doFilter(request, response);
    }
  }

  @Override
  public int getOrder() {
    return WebhookReceiver.FILTER_ORDER;
  }

  private int receive(HttpServletRequest request) throws IOException {
    byte[] body = request.getInputStream().readNBytes(receiver.maxBodyBytes() + 1);
    return body.length > receiver.maxBodyBytes()
        ? receiver.tooLarge()
        : receiver.receive(body, request.getHeader(WebhookVerifier.SIGNATURE_HEADER));
  }
}
