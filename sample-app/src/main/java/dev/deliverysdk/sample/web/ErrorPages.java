package dev.deliverysdk.sample.web;

import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.DeliveryException;
import jakarta.servlet.RequestDispatcher;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.webmvc.error.ErrorController;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.HttpStatusCode;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.ControllerAdvice;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.server.ResponseStatusException;
import org.springframework.web.servlet.ModelAndView;

/** The 404 page, the "content unavailable" page, and one for any other error. */
@Controller
@ControllerAdvice
class ErrorPages implements ErrorController {
  /** The request attribute with which an editor gets the published page. */
  static final String WITHOUT_DRAFTS = "withoutDrafts";

  private static final Logger LOG = LoggerFactory.getLogger(ErrorPages.class);

  static ResponseStatusException notFound() {
    return new ResponseStatusException(HttpStatus.NOT_FOUND);
  }

  /** By now the SDK has retried, and the cache had nothing to stand in. */
  @ExceptionHandler
  void unavailable(
      DeliveryException failure,
      DeliveryClient client,
      HttpServletRequest request,
      HttpServletResponse response)
      throws IOException, ServletException {
    if (response.isCommitted()) {
      // The server then breaks the connection, so that half a sitemap can't pass for a whole one.
      throw failure;
    }
    LOG.warn("Content unavailable: {}", failure.getMessage());
    if (client.isPreview()) {
      // Drafts are never cached, but the published page may be. A reload tries the drafts again.
      request.setAttribute(WITHOUT_DRAFTS, true);
      request.getRequestDispatcher(request.getRequestURI()).forward(request, response);
      return;
    }
    response.setHeader(HttpHeaders.RETRY_AFTER, "10");
    response.sendError(HttpServletResponse.SC_SERVICE_UNAVAILABLE);
  }

  @RequestMapping("/error")
  ModelAndView page(HttpServletRequest request) {
    HttpStatusCode status =
        request.getAttribute(RequestDispatcher.ERROR_STATUS_CODE) instanceof Integer code
            ? HttpStatusCode.valueOf(code)
            : HttpStatus.NOT_FOUND;
    String kind =
        switch (status.value()) {
          case 403 -> "expired";
          case 404 -> "missing";
          case 503 -> "unavailable";
          default -> "other";
        };
    return new ModelAndView("error", Map.of("kind", kind, "status", status.value()), status);
  }
}
