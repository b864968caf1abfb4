package dev.deliverysdk.sample.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deliverysdk.sample.content.Edition;
import dev.deliverysdk.sample.content.Queries;
import dev.deliverysdk.sample.model.Article;
import org.springframework.http.MediaType;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.view.RedirectView;
import org.springframework.web.util.UriUtils;

/** The page of one article. */
@Controller
class ArticleController {
  /** Anything longer can't be ours, and might not fit in the API's URL. */
  private static final int MAX_ENCODED_SLUG = 1500;

  private final Bodies bodies;

  ArticleController(Bodies bodies) {
    this.bodies = bodies;
  }

  /** It names its media type, which a slug such as {@code node.js} would otherwise decide. */
  @GetMapping(
      path = {"/articles/{slug}", "/es/articles/{slug}"},
      produces = MediaType.TEXT_HTML_VALUE)
  String article(Visit visit, @PathVariable String slug, Model model) {
    Edition edition = visit.edition();
    if (slug.isEmpty() || UriUtils.encode(slug, UTF_8).length() > MAX_ENCODED_SLUG) {
      throw ErrorPages.notFound();
    }
    Article article =
        visit
            .client()
            .fetch(Queries.articleBySlug(edition, slug))
            .orElseThrow(ErrorPages::notFound);

    model.addAttribute("article", Teaser.of(article, edition));
    model.addAttribute("body", bodies.render(article.body(), edition));
    model.addAttribute("authors", article.author().stream().map(Byline::of).toList());
    model.addAttribute("related", Teaser.all(article.related(), edition));
    model.addAttribute("translation", edition.other().path("/go/" + article.system().codename()));
    return "article";
  }

  /** For a slug that can't be part of a path. */
  @GetMapping({"/articles", "/es/articles"})
  String articleByParameter(
      Visit visit, @RequestParam(defaultValue = "") String slug, Model model) {
    return article(visit, slug, model);
  }

  /** Leads to an article by its codename. The language switch uses it. */
  @GetMapping({"/go/{codename:\\w{1,200}}", "/es/go/{codename:\\w{1,200}}"})
  RedirectView go(Visit visit, @PathVariable String codename) {
    Article article =
        visit
            .client()
            .fetch(Queries.slugOf(visit.edition(), codename))
            .orElseThrow(ErrorPages::notFound);
    return new RedirectView(visit.edition().articlePath(article.slug()));
  }
}
