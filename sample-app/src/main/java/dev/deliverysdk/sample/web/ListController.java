package dev.deliverysdk.sample.web;

import dev.deliverysdk.query.Page;
import dev.deliverysdk.sample.content.Edition;
import dev.deliverysdk.sample.content.Queries;
import dev.deliverysdk.sample.model.Article;
import dev.deliverysdk.schema.TaxonomyGroup;
import dev.deliverysdk.schema.TaxonomyTerm;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.util.UriComponentsBuilder;

/** The paged list of articles, with its topic filter. */
@Controller
class ListController {
  private static final int MAX_PAGE = 100_000;

  /** Where in the list a page is, and the paths of its neighbours. */
  record Position(Edition edition, @Nullable String topic, int page, int pages) {
    public String pathTo(int number) {
      return UriComponentsBuilder.fromPath(edition.path("/"))
          .queryParamIfPresent("topic", Optional.ofNullable(topic))
          .queryParamIfPresent("page", Optional.of(number).filter(n -> n > 1))
          .toUriString();
    }

    public String translationPath() {
      return new Position(edition.other(), topic, page, pages).pathTo(page);
    }
  }

  @GetMapping({"/", "/es", "/es/"})
  String list(
      Visit visit,
      @RequestParam(required = false) @Nullable String topic,
      @RequestParam(defaultValue = "1") int page,
      Model model) {
    List<TaxonomyTerm> topics =
        visit.client().fetch(Queries.topics()).map(TaxonomyGroup::terms).orElse(List.of());
    boolean knownTopic =
        topic == null || topics.stream().anyMatch(term -> term.codename().equals(topic));
    if (!knownTopic || page < 1 || page > MAX_PAGE) {
      throw ErrorPages.notFound();
    }

    Page<Article> articles = visit.client().fetch(Queries.page(visit.edition(), topic, page));
    if (articles.items().isEmpty() && page > 1) {
      throw ErrorPages.notFound();
    }
    int pages = (articles.totalCount().orElseThrow() + Queries.PAGE_SIZE - 1) / Queries.PAGE_SIZE;

    model.addAttribute("topics", topics);
    model.addAttribute("teasers", Teaser.all(articles.items(), visit.edition()));
    model.addAttribute("position", new Position(visit.edition(), topic, page, pages));
    return "list";
  }
}
