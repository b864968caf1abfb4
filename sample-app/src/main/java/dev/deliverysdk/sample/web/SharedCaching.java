package dev.deliverysdk.sample.web;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import org.springframework.http.HttpHeaders;
import org.springframework.web.bind.annotation.ControllerAdvice;
import org.springframework.web.bind.annotation.ModelAttribute;

/**
 * Lets a CDN keep the pages that are the same for every reader. Spring Security marks all others
 * {@code no-store}, and the starter does so for a page that is built from stale content.
 */
@ControllerAdvice(
    assignableTypes = {
      ApiController.class,
      ArticleController.class,
      AuthorsController.class,
      ListController.class,
      SitemapController.class
    })
class SharedCaching {
  @ModelAttribute
  void allow(HttpServletRequest request, HttpServletResponse response) {
    if (!request.isUserInRole(EditorAccount.ROLE)) {
      response.setHeader(HttpHeaders.CACHE_CONTROL, "max-age=0, s-maxage=60");
    }
  }
}
