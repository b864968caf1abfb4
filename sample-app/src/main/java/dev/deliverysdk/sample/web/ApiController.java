package dev.deliverysdk.sample.web;

import dev.deliverysdk.DeliveryClient;
import dev.deliverysdk.DeliveryException;
import dev.deliverysdk.query.Page;
import dev.deliverysdk.sample.content.LinkedContent;
import dev.deliverysdk.sample.content.Queries;
import dev.deliverysdk.sample.model.Article;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.HttpStatus;
import org.springframework.http.ProblemDetail;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.servlet.mvc.method.annotation.ResponseEntityExceptionHandler;

/**
 * The published articles as JSON, for a front end. The models are the JSON, and errors are problem
 * details.
 */
@RestController
@RequestMapping({"/api/articles", "/es/api/articles"})
class ApiController extends ResponseEntityExceptionHandler {
  private static final Logger LOG = LoggerFactory.getLogger(ApiController.class);

  private final DeliveryClient published;

  ApiController(DeliveryClient published) {
    this.published = published;
  }

  @GetMapping
  Page<Article> articles(Visit visit, @RequestParam(defaultValue = "1") int page) {
    if (!Queries.isPage(page)) {
      throw ErrorPages.notFound();
    }
    return published.fetch(Queries.page(Queries.newestFirst(visit.edition()), page));
  }

  @GetMapping("/{codename}")
  Article article(Visit visit, @PathVariable String codename) {
    return published
        .fetch(Queries.item(visit.edition(), codename, Article.class))
        .map(new LinkedContent(published, visit.edition())::complete)
        .orElseThrow(ErrorPages::notFound);
  }

  @ExceptionHandler
  ProblemDetail unavailable(DeliveryException failure) {
    LOG.warn("Content unavailable: {}", failure.getMessage());
    return ProblemDetail.forStatus(HttpStatus.SERVICE_UNAVAILABLE);
  }
}
