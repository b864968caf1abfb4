package dev.deliverysdk.sample.web;

import dev.deliverysdk.sample.content.Edition;
import dev.deliverysdk.sample.content.LinkedContent;
import dev.deliverysdk.sample.content.Queries;
import dev.deliverysdk.sample.model.Article;
import java.util.Optional;
import org.springframework.http.MediaType;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.servlet.view.RedirectView;

/** An article's page. It names its media type, or a slug such as {@code node.js} would decide. */
@Controller
@RequestMapping(
    path = {"", "/es"},
    produces = MediaType.TEXT_HTML_VALUE)
class ArticleController {
  private final Bodies bodies;

  ArticleController(Bodies bodies) {
    this.bodies = bodies;
  }

  @GetMapping("/articles/{codename}/{slug}")
  String article(Visit visit, @PathVariable String codename, Model model) {
    return show(visit, find(visit, codename), model);
  }

  /** A short address, as for print. A longer slug might not fit in the API's URL. */
  @GetMapping("/articles/{slug:.{1,120}}")
  String articleBySlug(Visit visit, @PathVariable String slug, Model model) {
    return show(visit, visit.client().fetch(Queries.articleBySlug(visit.edition(), slug)), model);
  }

  /** The language switch. A story that the other edition lacks leads to its front page. */
  @GetMapping("/go/{codename}")
  RedirectView go(Visit visit, @PathVariable String codename) {
    Edition edition = visit.edition();
    return new RedirectView(
        find(visit, codename).map(edition::articlePath).orElse(edition.path("/")));
  }

  private static Optional<Article> find(Visit visit, String codename) {
    return visit.client().fetch(Queries.item(visit.edition(), codename, Article.class));
  }

  private String show(Visit visit, Optional<Article> found, Model model) {
    Edition edition = visit.edition();
    LinkedContent linked = new LinkedContent(visit.client(), edition);
    Article article = linked.complete(found.orElseThrow(ErrorPages::notFound));

    model.addAttribute("article", Teaser.of(article, edition));
    model.addAttribute("body", bodies.render(article.body(), linked, visit.edit()));
    model.addAttribute("authors", article.author().stream().map(Byline::of).toList());
    model.addAttribute("related", Teaser.all(article.related(), edition));
    model.addAttribute("canonical", edition.articlePath(article));
    model.addAttribute("translation", edition.other().path("/go/" + article.system().codename()));
    return "article";
  }
}
