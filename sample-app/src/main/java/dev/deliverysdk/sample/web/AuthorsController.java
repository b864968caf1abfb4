package dev.deliverysdk.sample.web;

import dev.deliverysdk.rx.RxDeliveryClient;
import dev.deliverysdk.sample.content.Edition;
import dev.deliverysdk.sample.content.Queries;
import dev.deliverysdk.sample.model.Author;
import io.reactivex.rxjava3.core.Single;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.servlet.ModelAndView;

/** The contributors' page, fed by the Rx client. No thread waits while its calls are under way. */
@Controller
class AuthorsController {
  private static final Logger LOG = LoggerFactory.getLogger(AuthorsController.class);
  private static final int CALLS_AT_ONCE = 4;
  private static final int LATEST = 3;

  /** An author, their latest stories, and how many they have in all, unless that failed. */
  record Contributor(Byline author, List<Teaser> latest, int total, boolean failed) {}

  @GetMapping({"/authors", "/es/authors"})
  Single<ModelAndView> authors(Visit visit) {
    // The starter's RxDeliveryClient bean would do, but it can't show an editor's drafts.
    RxDeliveryClient rx = RxDeliveryClient.from(visit.client());
    return rx.flowable(Queries.authors(visit.edition()))
        .concatMapEager(
            author -> withLatest(rx, author, visit.edition()).toFlowable(), CALLS_AT_ONCE, 1)
        .toList()
        .map(contributors -> new ModelAndView("authors", "contributors", contributors));
  }

  private static Single<Contributor> withLatest(
      RxDeliveryClient rx, Author author, Edition edition) {
    Byline byline = Byline.of(author);
    return rx.single(Queries.by(edition, author).limit(LATEST).includeTotalCount())
        .map(
            page ->
                new Contributor(
                    byline,
                    Teaser.all(page.items(), edition),
                    page.totalCount().orElseThrow(),
                    false))
        // The page is still of use without one author's list, and says that it is missing.
        .doOnError(failure -> LOG.warn("An author's list is left out: {}", failure.getMessage()))
        .onErrorReturnItem(new Contributor(byline, List.of(), 0, true));
  }
}
