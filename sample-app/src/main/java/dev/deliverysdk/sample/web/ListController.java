package dev.deliverysdk.sample.web;

import dev.deliverysdk.query.ItemsQuery;
import dev.deliverysdk.query.Page;
import dev.deliverysdk.sample.content.Edition;
import dev.deliverysdk.sample.content.Queries;
import dev.deliverysdk.sample.model.Article;
import dev.deliverysdk.sample.model.Author;
import dev.deliverysdk.schema.TaxonomyGroup;
import dev.deliverysdk.schema.TaxonomyTerm;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.util.UriComponentsBuilder;

/** The paged lists of articles: all of them, those on a topic, and those by an author. */
@Controller
class ListController {
  /** Where in its list a page is. */
  record Position(String firstPath, int page, int pages) {
    public String pathTo(int number) {
      return UriComponentsBuilder.fromUriString(firstPath)
          .queryParamIfPresent("page", Optional.of(number).filter(n -> n > 1))
          .toUriString();
    }
  }

  @GetMapping({"/", "/es", "/es/"})
  String onTopic(
      Visit visit,
      @RequestParam(required = false) @Nullable String topic,
      @RequestParam(defaultValue = "1") int page,
      Model model) {
    Edition edition = visit.edition();
    List<TaxonomyTerm> topics =
        visit.client().fetch(Queries.topics()).map(TaxonomyGroup::terms).orElse(List.of());
    String path = topic == null ? "/" : "/?topic=" + topic;
    model.addAttribute("topics", topics);
    model.addAttribute("translation", edition.other().path(path));
    if (topic == null) {
      return show(visit, Queries.newestFirst(edition), path, page, model);
    }
    TaxonomyTerm term =
        topics.stream()
            .filter(known -> known.codename().equals(topic))
            .findFirst()
            .orElseThrow(ErrorPages::notFound);
    model.addAttribute("topic", term);
    return show(visit, Queries.onTopic(edition, term), path, page, model);
  }

  @GetMapping({"/authors/{codename}", "/es/authors/{codename}"})
  String byAuthor(
      Visit visit,
      @PathVariable String codename,
      @RequestParam(defaultValue = "1") int page,
      Model model) {
    Edition edition = visit.edition();
    Author author =
        visit
            .client()
            .fetch(Queries.item(edition, codename, Author.class))
            .orElseThrow(ErrorPages::notFound);
    model.addAttribute("author", Byline.of(author));
    model.addAttribute("translation", edition.other().path("/authors#" + codename));
    return show(visit, Queries.by(edition, author), "/authors/" + codename, page, model);
  }

  private static String show(
      Visit visit, ItemsQuery<Article> list, String path, int page, Model model) {
    if (!Queries.isPage(page)) {
      throw ErrorPages.notFound();
    }
    Page<Article> articles = visit.client().fetch(Queries.page(list, page));
    int pages = (articles.totalCount().orElseThrow() + Queries.PAGE_SIZE - 1) / Queries.PAGE_SIZE;
    if (page > Math.max(pages, 1)) {
      throw ErrorPages.notFound();
    }
    model.addAttribute("teasers", Teaser.all(articles.items(), visit.edition()));
    model.addAttribute("skipped", articles.skipped());
    model.addAttribute("position", new Position(visit.edition().path(path), page, pages));
    return "list";
  }
}
